from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from measurements.models import Run
from measurements.services import inspections
from measurements.workbench.middleware import note_run


def run_or_404(request: HttpRequest, pk: int) -> Run:
    """Someone else's run is not found, so that its existence says nothing."""
    return note_run(request, get_object_or_404(Run.objects.visible_to(request.user), pk=pk))


def clip_or_404(request: HttpRequest, pk: int) -> Run:
    """A run, or the clip of a rig check."""
    clips = Run.objects.visible_to(request.user, with_checks=True)
    return note_run(request, get_object_or_404(clips, pk=pk))


def own_run_or_404(request: HttpRequest, pk: int) -> Run:
    """For pages that show its contributor's other runs, which may be private."""
    own = Run.objects.visible_to(request.user).filter(contributor=request.user.pk)
    return note_run(request, get_object_or_404(own, pk=pk))


def tried_marks(run: Run) -> dict[str, object]:
    """For parts/tried.html."""
    tried, picture = inspections.tried(run)
    return {
        "tried": list(dict.fromkeys((each.name, each.verdict) for each in tried)),
        "tried_picture": b64encode(picture).decode(),
    }


def back_to(request: HttpRequest, run: Run) -> HttpResponse:
    """The page that the form was on: the run's, or its game's."""
    is_from_game = request.POST.get("from") == "game" and run.contributor_id == request.user.pk
    return redirect(run.get_game_url() if is_from_game else run)


@contextmanager
def errors_as_messages(request: HttpRequest, unless: Callable[[], bool] = bool) -> Iterator[None]:
    """`unless` says that what was asked for is so already, as after a double click."""
    try:
        yield
    except ValidationError as error:
        if not unless():
            messages.error(request, " ".join(error.messages))
