"""Whether a link within the site leads anywhere. Links to other sites are never fetched."""

import io
from collections.abc import Callable
from functools import cache
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from django.core.handlers.base import BaseHandler
from django.core.handlers.wsgi import WSGIRequest
from django.urls import Resolver404, resolve

from loops.models import Page

MAX_REDIRECTS = 3


def on_site(href: str, page_url: str) -> SplitResult | None:
    try:
        target = urlsplit(urljoin(page_url, href))
    except ValueError:
        return None
    return target if target.netloc == urlsplit(page_url).netloc else None


def link_filter(page_url: str) -> Callable[[str], bool]:
    """Quick enough for every view: false for a loop page that has been withdrawn since it was linked."""
    published = cache(lambda: set(Page.objects.filter(is_published=True).values_list("slug", flat=True)))

    def is_live(href: str) -> bool:
        target = on_site(href, page_url)
        if target is None or target.path.startswith(urlsplit(page_url).path):
            return True
        for path in (target.path, f"{target.path}/"):
            try:
                route = resolve(path)
            except Resolver404:
                continue
            slug = route.kwargs.get("page_slug")
            return slug is None or slug in published()
        return True

    return is_live


def is_served(target: SplitResult) -> bool:
    """Ask the site itself, in this process, as a reader who is not signed in."""
    for _ in range(MAX_REDIRECTS):
        request = WSGIRequest(
            {
                "REQUEST_METHOD": "HEAD",
                "PATH_INFO": unquote(target.path, "latin-1"),
                "QUERY_STRING": target.query,
                "HTTP_HOST": target.netloc,
                "wsgi.url_scheme": target.scheme,
                "wsgi.input": io.BytesIO(),
            }
        )
        response = _site().get_response(request)
        following = "Location" in response and on_site(response["Location"], target.geturl())
        if not following:
            return response.status_code not in (400, 404, 410)
        target = following
    return False


@cache
def _site() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler
