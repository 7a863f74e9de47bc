"""Mark the screen, the button and the character on a frame."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import signed_in_user
from measurements.engine import serial
from measurements.models import Run
from measurements.services import marking, rate_checks, runs, viewing
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.marks import MarksForm, SetupFileForm
from measurements.workbench.views.shared import clip_or_404


@login_required
@never_cache
def marks(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    still = viewing.marked_still(run) or run.stills.first()
    if run.is_reviewed or run.is_settled or run.is_working or still is None:
        return redirect(run)
    proposal, rate = viewing.proposal(run), run.configuration.game_fps
    last = None if run.setup else viewing.last_marks(run, signed_in_user(request))
    mismatch = rate_checks.mismatch(run)
    initial = {"frame": still.frame, "game_fps": f"{_rate_to_offer(request, run, mismatch):g}"}
    if rate_checks.is_claimed(run) and run.probe:
        initial["capture_fps"] = f"{round(run.probe.capture_fps, 2):g}"
    initial |= MarksForm.initial_for(run.setup or last or proposal)
    if given := run.marks_to_complete:
        initial |= MarksForm.initial_for(given)

    action = request.POST.get("action")
    form = MarksForm(request.POST if action == "marks" else None, initial=initial)
    file_form = SetupFileForm(request.POST, request.FILES) if action == "file" else SetupFileForm()
    if form.is_valid():
        with errors_on(form):
            marking.set_setup(run=run, setup=form.setup(run), adopt_rate=True)
            if (now := run.configuration.game_fps) != rate:
                messages.info(request, f"{run} is now filed at {now:g} fps, apart from any runs at {rate:g}.")
            return redirect(run)
    if file_form.is_valid():
        with errors_on(file_form):
            marking.set_setup(run=run, setup=runs.read_setup_file(file_form.cleaned_data["setup"]))
            return redirect(run)

    stored = clip_or_404(request, pk)  # a refused change may have touched `run`
    context = {
        "run": stored,
        "can_start_by_hand": marking.can_start_by_hand(stored),
        "still": still,
        "form": form,
        "file_form": file_form,
        "from_last_run": last is not None,
        "proposed": MarksForm.initial_for(proposal),
        "mismatch": mismatch,
        "why_not_by_hand": marking.why_not_by_hand(stored),
        "is_by_hand": stored.has_trials and stored.analysis.by_hand,
        "is_rate_in_doubt": bool(mismatch) or rate_checks.is_refuted(stored),
    }
    return render(request, "measurements/workbench/marks.html", context)


def _rate_to_offer(request: HttpRequest, run: Run, mismatch: rate_checks.Mismatch | None) -> float:
    """The rate that was seen, unless the capture rate may be to blame, or other runs say otherwise."""
    others = (
        Run.objects.visible_to(request.user).filter(configuration=run.configuration_id).exclude(pk=run.pk)
    )
    is_known = run.is_check or run.setup or run.configuration.is_announced
    if not mismatch or mismatch.capture_fps or is_known or others.exists():
        return run.configuration.game_fps
    return mismatch.game_fps


@login_required
@never_cache
def setup_file(request: HttpRequest, pk: int) -> JsonResponse:
    """The marks as `hangtime measure --setup` and the upload page read them."""
    run = get_object_or_404(Run.objects.visible_to(request.user), pk=pk, setup_data__isnull=False)
    setup = {name: value for name, value in serial.dump(run.setup).items() if value is not None}
    return JsonResponse(setup, headers={"Content-Disposition": f'attachment; filename="run-{pk}.setup.json"'})
