from django.urls import path

from measurements.views import marks, public, review, runs, upload

urlpatterns = [
    path("", public.home, name="home"),
    path("measurements/<int:pk>/", public.configuration, name="configuration"),
    path("measurements/<int:pk>/v<int:number>/", public.configuration, name="publication"),
    path("measurements/<int:pk>/v<int:number>/ledge-<int:run_id>.jpg", public.ledge, name="published-ledge"),
    path("upload/", upload.upload, name="upload"),
    path("runs/", runs.own_runs, name="runs"),
    path("runs/<int:pk>/", runs.run_page, name="run"),
    path("runs/<int:pk>/details/", upload.details, name="run-details"),
    path("runs/<int:pk>/marks/", marks.marks, name="marks"),
    path("runs/<int:pk>/setup.json", marks.setup_file, name="run-setup"),
    path("runs/<int:pk>/frames/<int:frame>.jpg", runs.still, name="still"),
    path("runs/<int:pk>/rate/", runs.state_rate, name="run-rate"),
    path("runs/<int:pk>/flips/", runs.confirm_flips, name="run-flips"),
    path("runs/<int:pk>/retry/", runs.retry, name="run-retry"),
    path("runs/<int:pk>/delete/", runs.delete, name="run-delete"),
    path("runs/<int:pk>/reject/", review.reject, name="run-reject"),
    path("review/", review.queue, name="queue"),
    path("review/<int:pk>/", review.approve, name="approve"),
]
