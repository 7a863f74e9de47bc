from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from measurements.public.lookup import Missing
from measurements.public.references import BadReference

View = Callable[..., HttpResponseBase]


def public_view(view: View) -> View:
    """A cache must ask again each time, or it would go on serving what has been withdrawn."""

    @wraps(view)
    def answer(request: HttpRequest, **parameters: Any) -> HttpResponseBase:
        try:
            response = view(request, **parameters)
        except Missing as missing:
            response = refusal(request, "Nothing is published here", str(missing), 404)
        except BadReference as mistake:
            response = refusal(request, "This address has a mistake", str(mistake), 400)
        patch_cache_control(response, no_cache=True)
        return response

    return require_safe(answer)


def refusal(request: HttpRequest, title: str, description: str, status: int) -> HttpResponse:
    return render(
        request,
        "measurements/public/refusal.html",
        {"title": title, "description": description},
        status=status,
    )


def moved(request: HttpRequest, path: str) -> HttpResponse:
    query = request.META.get("QUERY_STRING", "")
    return HttpResponsePermanentRedirect(f"{path}?{query}" if query else path)


def keep_secret(response: HttpResponseBase) -> HttpResponseBase:
    """For whatever is shown through a preview link."""
    response["X-Robots-Tag"] = "noindex, nofollow"
    response["Referrer-Policy"] = "no-referrer"
    patch_cache_control(response, private=True, no_store=True)
    return response
