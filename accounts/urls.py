from django.urls import include, path

from accounts.views import address, invitations, profile

urlpatterns = [
    path("first-editor/<str:key>/", profile.first_editor, name="first-editor"),
    path("profile/", profile.profile, name="profile"),
    path("tokens/<int:pk>/revoke/", profile.revoke_token, name="revoke-token"),
    path("invitations/", invitations.invite, name="invitations"),
    path("invitations/<int:pk>/revoke/", invitations.revoke, name="revoke-invitation"),
    path("invited/<str:key>/", invitations.follow, name="invitation"),
    path("email/", address.AddressView.as_view()),
    path("", include("allauth.urls")),
]
