"""One page for all of a contributor's clips of a game, and what can be done from it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in_user
from measurements.charts.words import counted
from measurements.models import Run
from measurements.services import corrections, pooling, rates, runs
from measurements.workbench.forms.details import UploadForm, configuration_shown
from measurements.workbench.forms.own_game import ClipsForm, CountInForm, RatesForm, SendForm
from measurements.workbench.own_game import OwnGame
from measurements.workbench.views.shared import back_to, errors_as_messages, own_run_or_404, run_or_404


@login_required
@never_cache
@require_safe
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    run, user = own_run_or_404(request, pk), signed_in_user(request)
    game = OwnGame(run)
    latest = game.runs[-1]
    initial = {
        "configuration": configuration_shown(game.main_run, user).pk,
        "agree_to_licence": "private" if latest.is_private else "true",
        "stills_are_public": latest.stills_are_public,
        "rig_check": latest.rig_check_id,
    }
    context = {
        "run": run,
        "game": game,
        "configuration": game.main_run.known_configuration,
        "form": UploadForm(user=user, initial=initial),
        "unfinished": user.uploads.filter(run=None),
    }
    return render(request, "measurements/workbench/own_game.html", context)


@login_required
@never_cache
@require_safe
def progress(request: HttpRequest, pk: int) -> JsonResponse:
    game = OwnGame(own_run_or_404(request, pk))
    return JsonResponse({"stamp": game.stamp, "progress": game.progress()})


@login_required
@require_POST
def send(request: HttpRequest, pk: int) -> HttpResponse:
    run, form = own_run_or_404(request, pk), SendForm(request.POST)
    with errors_as_messages(request):
        _check(form)
        sent = runs.submit_together(
            contributor=signed_in_user(request),
            ids=form.cleaned_data["runs"],
            agree_to_licence=form.cleaned_data["agree_to_licence"],
        )
        said = f"You have sent {counted(len(sent), 'clip')}." if sent else "Those clips have been sent."
        messages.success(request, said)
    return redirect(run.get_game_url())


@login_required
@require_POST
def state_rates(request: HttpRequest, pk: int) -> HttpResponse:
    run, form = run_or_404(request, pk), RatesForm(request.POST)
    with errors_as_messages(request):
        _check(form)
        data = form.cleaned_data
        rates.state_rates(
            user=signed_in_user(request),
            ids=data["runs"],
            capture_fps=data["capture_fps"],
            game_fps=data["game_fps"],
        )
    return back_to(request, run)


@login_required
@require_POST
def keep_to_buffer(request: HttpRequest, pk: int) -> HttpResponse:
    run, form = own_run_or_404(request, pk), ClipsForm(request.POST)
    with errors_as_messages(request):
        _check(form)
        runs.keep_to_buffer(contributor=signed_in_user(request), ids=form.cleaned_data["runs"])
    return redirect(run.get_game_url())


@login_required
@require_POST
def count_in(request: HttpRequest, pk: int) -> HttpResponse:
    """Makes a trial of a press that was set aside, and opens the viewer on it."""
    run, form = own_run_or_404(request, pk), CountInForm(request.POST)
    with errors_as_messages(request):
        _check(form)
        frame, kind = form.cleaned_data["frame"], form.cleaned_data["kind"]
        try:
            corrections.apply(run=run, user=signed_in_user(request), action="add", kind=kind, frame=frame)
        except ValidationError:
            if not _has_trial(run, kind, frame):  # as after a double click
                raise
        messages.info(request, "That press is now a trial. Mark its other moments here, and it counts.")
        return redirect(f"{reverse('viewer', args=[pk])}#frame={frame}")
    return redirect(run.get_game_url())


def _has_trial(run: Run, kind: str, frame: int) -> bool:
    trials = pooling.replayed(run).trials if run.has_trials else ()
    return any((trial.measured.kind, trial.measured.input) == (kind, frame) for trial in trials)


def _check(form: forms.Form) -> None:
    if not form.is_valid():
        raise ValidationError([str(said) for errors in form.errors.values() for said in errors])
