"""A run or a rig check can be deleted between two queries of a request. That is a 404, not a fault."""

from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponseBase

from measurements.models import RigCheck, Run

_KEY = "hangtime.run"


def note_run(request: HttpRequest, run: Run) -> Run:
    request.META[_KEY] = run.pk
    return run


class DeletedRunMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if isinstance(error, RigCheck.DoesNotExist):
            raise Http404("This check has been deleted.") from error
        is_absence = isinstance(error, ObjectDoesNotExist | IntegrityError | LookupError | StopIteration)
        if is_absence and _KEY in request.META and not Run.objects.filter(pk=request.META[_KEY]).exists():
            raise Http404("This run has been deleted.") from error
