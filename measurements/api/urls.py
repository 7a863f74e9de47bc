from rest_framework.routers import SimpleRouter

from measurements.api import published, runs

router = SimpleRouter()
router.register("games", published.GameViewSet, "api-game")
router.register("configurations", published.ConfigurationViewSet, "api-configuration")
router.register("publications", published.PublicationViewSet, "api-publication")
router.register("runs", runs.RunViewSet, "api-run")

urlpatterns = router.urls
