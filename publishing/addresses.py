from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    """`path` at the site's public address: HANGTIME_URL where that is set, or else the one asked for."""
    return f"{settings.SITE_URL or request.build_absolute_uri('/').rstrip('/')}{path}"
