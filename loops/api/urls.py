from rest_framework.routers import SimpleRouter

from loops.api import views

router = SimpleRouter()
router.register("loops", views.LoopViewSet, "api-loop")
router.register("jump-loops", views.JumpLoopViewSet, "api-jump-loop")

urlpatterns = router.urls
