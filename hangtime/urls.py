from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.sitemaps import views as sitemaps
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from loops.sitemap import LoopSitemap
from measurements.public.sitemaps import SITEMAPS

# Or the admin's own form would be a way round allauth's limit on attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Hangtime administration"

EVERY_SITEMAP = {"sitemaps": SITEMAPS | {"loops": LoopSitemap}}
API_DOCS = SpectacularSwaggerSplitView.as_view(
    url_name="api-schema", template_name="measurements/public/api_docs.html"
)

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/docs/", API_DOCS, name="api-docs"),
    path("api/v1/", include("measurements.public.api.urls")),
    path("api/v1/", include("measurements.workbench.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("loops.api.urls")),
    path(
        "sitemap.xml", sitemaps.index, EVERY_SITEMAP | {"sitemap_url_name": "sitemap-section"}, name="sitemap"
    ),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, EVERY_SITEMAP, name="sitemap-section"),
    path("", include("measurements.public.urls")),
    path("", include("measurements.workbench.urls")),
    path("", include("hangtime.operations.urls")),
    path("", include("loops.urls")),
]

handler400 = "hangtime.api.problems.bad_request"
handler404 = "hangtime.api.problems.not_found"
handler500 = "hangtime.api.problems.server_error"
