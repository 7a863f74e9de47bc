"""The editors' routes, and the one by which a contributor corrects a name."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.workbench.api import catalogue, quarterly, review

router = SimpleRouter()
router.register("review/runs", review.QueueViewSet, "api-queue")
router.register("review/publications", review.ReviewedPublicationViewSet, "api-reviewed-publication")
router.register("review/issues", quarterly.PlannedIssueViewSet, "api-planned-issue")
router.register("review/catalogue/games", catalogue.DeskGameViewSet, "api-desk-game")
router.register(
    "review/catalogue/configurations", catalogue.DeskConfigurationViewSet, "api-desk-configuration"
)
router.register("review/catalogue/log", catalogue.CatalogueLogViewSet, "api-catalogue-log")

urlpatterns = [
    path("runs/<int:pk>/spelling/", catalogue.SpellingView.as_view(), name="api-spelling"),
    path("review/catalogue/duplicates/", catalogue.DuplicatesView.as_view(), name="api-duplicates"),
    path("review/configurations/<int:pk>/", review.ProofView.as_view(), name="api-proof"),
    path("review/entries/", quarterly.EntriesView.as_view(), name="api-entries"),
    *router.urls,
]
