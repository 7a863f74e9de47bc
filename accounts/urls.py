from django.urls import include, path

from accounts import inviting, views

urlpatterns = [
    path("first-editor/<str:key>/", views.first_editor, name="first-editor"),
    path("profile/", views.profile, name="profile"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("invitations/", inviting.invite, name="invitations"),
    path("invitations/<int:pk>/revoke/", inviting.revoke, name="revoke-invitation"),
    path("invited/<str:key>/", inviting.follow, name="invitation"),
    path("", include("allauth.urls")),
]
