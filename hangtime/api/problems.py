"""Errors as RFC 9457 has them, whatever format was asked for."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework.exceptions import NotAcceptable, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response
from rest_framework.views import exception_handler

from hangtime.operations.outages import note_outage

MEDIA_TYPE = "application/problem+json"


class Negotiation(DefaultContentNegotiation):
    def filter_renderers(self, renderers: Any, format: str) -> list[Any]:
        """DRF's own answer to an unknown format is a bare 404."""
        if found := [renderer for renderer in renderers if renderer.format == format]:
            return found
        raise NotAcceptable(f"This route has these formats: {', '.join(each.format for each in renderers)}.")


def problem_details(error: Exception, context: dict[str, Any]) -> Response | None:
    """Each field's messages go under `errors`."""
    response = exception_handler(error, context)
    if response is None:
        return None
    said = response.data
    if isinstance(error, ValidationError) and isinstance(said, dict):
        detail = " ".join(f"{name}: {_flat(messages)}" for name, messages in said.items())
        response.data = _problem(response.status_code, detail) | {"errors": said}
    else:
        response.data = _problem(response.status_code, _flat(said))
    response.content_type = MEDIA_TYPE
    context["request"].accepted_renderer = JSONRenderer()
    context["request"].accepted_media_type = JSONRenderer.media_type
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    note_outage(request)  # Django blames the visitor for a session that it could not save
    detail = "The request is malformed or too large, or names a host that this site does not answer to."
    return _for_api(request, 400, detail) or defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "There is no such route. /api/v1/ lists them."
    return _for_api(request, 404, detail) or defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    return _for_api(request, 500, "The server failed, and logged why.") or defaults.server_error(request)


def _for_api(request: HttpRequest, status: int, detail: str) -> HttpResponse | None:
    if not request.path_info.startswith("/api/"):
        return None
    return JsonResponse(_problem(status, detail), status=status, content_type=MEDIA_TYPE)


def _problem(status: int, detail: str) -> dict[str, Any]:
    return {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}


def _flat(messages: object) -> str:
    if isinstance(messages, dict):
        messages = list(messages.values())
    return " ".join(map(_flat, messages)) if isinstance(messages, list) else str(messages)
