"""The editors' routes."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.workbench.api import quarterly, review

router = SimpleRouter()
router.register("review/runs", review.QueueViewSet, "api-queue")
router.register("review/publications", review.ReviewedPublicationViewSet, "api-reviewed-publication")
router.register("review/issues", quarterly.PlannedIssueViewSet, "api-planned-issue")

urlpatterns = [
    path("review/configurations/<int:pk>/", review.ProofView.as_view(), name="api-proof"),
    path("review/entries/", quarterly.EntriesView.as_view(), name="api-entries"),
    *router.urls,
]
