from django.urls import include, path

from accounts import views

urlpatterns = [
    path("first-editor/<str:key>/", views.first_editor, name="first-editor"),
    path("profile/", views.profile, name="profile"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("", include("allauth.urls")),
]
