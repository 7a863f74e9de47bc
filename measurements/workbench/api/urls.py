from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.workbench.api import configurations, quarterly, review, runs, uploads

router = SimpleRouter()
router.register("runs", runs.RunViewSet, "api-run")
router.register("account/configurations", configurations.OpenConfigurationViewSet, "api-open-configuration")
router.register("review/runs", review.QueueViewSet, "api-queue")
router.register("review/publications", review.ReviewedPublicationViewSet, "api-reviewed-publication")
router.register("review/issues", quarterly.PlannedIssueViewSet, "api-planned-issue")

urlpatterns = [
    path("uploads/", uploads.UploadsView.as_view(), name="api-uploads"),
    path("uploads/<uuid:pk>/", uploads.UploadView.as_view(), name="api-upload"),
    path("review/configurations/<int:pk>/", review.ProofView.as_view(), name="api-proof"),
    path("review/entries/", quarterly.EntriesView.as_view(), name="api-entries"),
    *router.urls,
]
