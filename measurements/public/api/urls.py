from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.public.api import views
from measurements.public.api.root import Root

router = SimpleRouter()
router.register("games", views.GameViewSet, "api-game")
router.register("configurations", views.ConfigurationViewSet, "api-configuration")
router.register("publications", views.PublicationViewSet, "api-publication")
router.register("figures", views.FigureViewSet, "api-figure")
router.register("motion", views.MotionViewSet, "api-motion")
router.register("trials", views.TrialViewSet, "api-trial")
router.register("findings", views.FindingViewSet, "api-finding")
router.register("issues", views.IssueViewSet, "api-issue")
router.register("changes", views.ChangeViewSet, "api-change")

urlpatterns = [path("", Root.as_view(), name="api-root"), *router.urls]
