from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.workbench.api import people, quarterly, review, runs, uploads

router = SimpleRouter()
router.register("runs", runs.RunViewSet, "api-run")
router.register("account/notices", people.NoticeViewSet, "api-notice")
router.register("account/configurations", people.OpenConfigurationViewSet, "api-open-configuration")
router.register("review/runs", review.QueueViewSet, "api-queue")
router.register("review/publications", review.VersionViewSet, "api-version")
router.register("review/issues", quarterly.PlannedIssueViewSet, "api-planned-issue")
router.register("review/invitations", people.InvitationViewSet, "api-invitation")

urlpatterns = [
    path("account/", people.AccountView.as_view(), name="api-account"),
    path("uploads/", uploads.UploadsView.as_view(), name="api-uploads"),
    path("uploads/<uuid:pk>/", uploads.UploadView.as_view(), name="api-upload"),
    path("review/configurations/<int:pk>/", review.ProofView.as_view(), name="api-proof"),
    path("review/entries/", quarterly.EntriesView.as_view(), name="api-entries"),
    *router.urls,
]
