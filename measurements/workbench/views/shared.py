from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from measurements.models import Run
from measurements.workbench.middleware import note_run


def run_or_404(request: HttpRequest, pk: int) -> Run:
    """Someone else's run is not found, so that its existence says nothing."""
    return note_run(request, get_object_or_404(Run.objects.visible_to(request.user), pk=pk))


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
