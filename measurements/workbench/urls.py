from django.urls import path
from django.views.generic import TemplateView

from measurements.workbench import desk_urls
from measurements.workbench.views import (
    answers,
    deleting,
    evidence,
    marks,
    own_comparison,
    own_game,
    runs,
    upload,
    viewer,
)

urlpatterns = [
    path("guide/", TemplateView.as_view(template_name="measurements/workbench/guide.html"), name="guide"),
    path("upload/", upload.upload, name="upload"),
    path("upload/begin/", upload.begin, name="upload-begin"),
    path("upload/<uuid:pk>/", upload.arrived, name="upload-arrived"),
    path("upload/<uuid:pk>/discard/", upload.discard, name="upload-discard"),
    path("runs/", runs.own_runs, name="runs"),
    path("runs/<int:pk>/", runs.run_page, name="run"),
    path("runs/<int:pk>/progress/", runs.progress, name="run-progress"),
    path("runs/<int:pk>/game/", own_game.game_page, name="own-game"),
    path("runs/<int:pk>/game/progress/", own_game.progress, name="own-game-progress"),
    path("runs/<int:pk>/game/send/", own_game.send, name="own-game-send"),
    path("runs/<int:pk>/game/buffer-only/", own_game.keep_to_buffer, name="own-game-buffer-only"),
    path("runs/<int:pk>/game/rates/", own_game.state_rates, name="own-game-rates"),
    path("runs/<int:pk>/count-in/", own_game.count_in, name="run-count-in"),
    path("runs/<int:pk>/compare/", own_comparison.compare, name="run-compare"),
    path("runs/<int:pk>/details/", upload.details, name="run-details"),
    path("runs/<int:pk>/marks/", marks.marks, name="marks"),
    path("runs/<int:pk>/setup.json", marks.setup_file, name="run-setup"),
    path("runs/<int:pk>/evidence/", evidence.evidence_page, name="run-evidence"),
    path("runs/<int:pk>/viewer/", viewer.viewer, name="viewer"),
    path("runs/<int:pk>/corrections/", viewer.correct, name="run-correct"),
    path("runs/<int:pk>/frames/<int:frame>.jpg", viewer.frame, name="still"),
    path("runs/<int:pk>/rate/", answers.state_rate, name="run-rate"),
    path("runs/<int:pk>/flips/", answers.confirm_flips, name="run-flips"),
    path("runs/<int:pk>/cancel/", runs.cancel, name="run-cancel"),
    path("runs/<int:pk>/retry/", runs.retry, name="run-retry"),
    path("runs/<int:pk>/by-hand/", answers.start_by_hand, name="run-by-hand"),
    path("runs/<int:pk>/submit/", runs.submit, name="run-submit"),
    path("runs/<int:pk>/delete/", deleting.delete, name="run-delete"),
    path("runs/<int:pk>/delete-video/", deleting.delete_video, name="run-delete-video"),
    *desk_urls.urlpatterns,
]
