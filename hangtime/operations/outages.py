"""Tell a visitor that the disk is full or a service is away, in place of a bare server error."""

import sys
from collections.abc import Callable
from http import HTTPStatus

from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from hangtime.operations.full_disk import comes_of_a_full_disk
from hangtime.refusals import refusal

FULL = "The site's disk is full, so this was not saved. Try again later, or tell the site's administrator."
AWAY = "The site cannot reach its {} just now. Try again in a minute."

Handler = Callable[[HttpRequest], HttpResponseBase]


class StorageError(OSError):
    """The server that keeps the files failed."""


def explain_outages(get_response: Handler) -> Handler:
    def explain(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not (outage := request.META.get("hangtime.outage")):
            return response
        response = refusal(request, *outage)
        response["Retry-After"] = "60"
        return response

    return explain


@receiver(got_request_exception)
def note_outage(request: HttpRequest | None, **_: object) -> None:
    """A signal, because `process_exception` misses a failure in other middleware, which may read the body."""
    if request is not None:
        request.META["hangtime.outage"] = _outage(sys.exception())


def _outage(error: BaseException | None) -> tuple[HTTPStatus, str] | None:
    if comes_of_a_full_disk(error):
        return HTTPStatus.INSUFFICIENT_STORAGE, FULL
    if isinstance(error, StorageError):
        return HTTPStatus.SERVICE_UNAVAILABLE, AWAY.format("file storage")
    if isinstance(error, OperationalError | InterfaceError):
        return HTTPStatus.SERVICE_UNAVAILABLE, AWAY.format("database")
    return None
