from django.urls import path
from rest_framework.routers import SimpleRouter

from measurements.workbench.api import configurations, desk_urls, runs, uploads

router = SimpleRouter()
router.register("runs", runs.RunViewSet, "api-run")
router.register("account/configurations", configurations.OpenConfigurationViewSet, "api-open-configuration")

urlpatterns = [
    path("uploads/", uploads.UploadsView.as_view(), name="api-uploads"),
    path("uploads/<uuid:pk>/", uploads.UploadView.as_view(), name="api-upload"),
    *router.urls,
    *desk_urls.urlpatterns,
]
