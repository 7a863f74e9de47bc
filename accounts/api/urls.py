from django.urls import path
from rest_framework.routers import SimpleRouter

from accounts.api import views

router = SimpleRouter()
router.register("account/notices", views.NoticeViewSet, "api-notice")
router.register("review/invitations", views.InvitationViewSet, "api-invitation")

urlpatterns = [path("account/", views.AccountView.as_view(), name="api-account"), *router.urls]
