"""Check a run's events against its frames, and correct them."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in_user
from measurements.models import Run
from measurements.services import corrections, flips, frames, rate_checks, viewing
from measurements.snapshot.values import ALTERNATIVES
from measurements.workbench.api.correction_serializers import ChangeSerializer
from measurements.workbench.api.run_serializers import OwnTrialSerializer
from measurements.workbench.api.values import SetAsideSerializer
from measurements.workbench.views.runs import pooled
from measurements.workbench.views.shared import clip_or_404, run_or_404


@login_required
@never_cache
def viewer(request: HttpRequest, pk: int) -> HttpResponse:
    run, user = clip_or_404(request, pk), signed_in_user(request)
    if not viewing.can_view(run):
        return redirect(run)
    context: dict[str, Any] = _results(request, run) if run.has_trials else {"run": run}
    trials, play = (context["own"].trials, context["own"].play) if run.has_trials else ((), ())
    seen = viewing.viewer_data(run)
    frames.request_trial_frames(run, [trial.measured for trial in trials])
    frames.request_event_frames(run, [trial.measured for trial in trials])
    others = [each["frame"] for each in seen["sightings"]] + [press.input for press in play]
    frames.request_frames(run, others, frames.Urgency.SPARE)
    may_correct = run.has_trials and corrections.may_correct(run, user)
    data: dict[str, Any] = seen | {
        "trials": _trials(context) if run.has_trials else [],
        "play": SetAsideSerializer(play, many=True).data,
        "kinds": run.trial_kinds,
        "isRefused": not run.has_trials,
        "correctable": corrections.CORRECTABLE,
        "alternatives": ALTERNATIVES,
        "mayCorrect": may_correct,
        "isEditor": user.is_editor,
    }
    context |= {"data": data, "may_correct": may_correct, "is_rate_claimed": rate_checks.is_claimed(run)}
    return render(request, "measurements/workbench/viewer.html", context)


@login_required
@require_POST
def correct(request: HttpRequest, pk: int) -> JsonResponse:
    """Answers with the trials and figures that follow, or with `error`."""
    run, change = run_or_404(request, pk), ChangeSerializer(data=request.POST)
    if not change.is_valid():
        return JsonResponse({"error": " ".join(said for each in change.errors.values() for said in each)})
    if request.POST.get("analysis") != str(run.analysis.pk if run.has_trials else ""):
        return JsonResponse({"error": "This run has been analysed again. Reload the page."})
    try:
        number = corrections.apply(run=run, user=signed_in_user(request), **change.validated_data)
    except ValidationError as error:
        return JsonResponse({"error": " ".join(error.messages)})
    context = _results(request, run)
    return JsonResponse(
        {
            "number": number,
            "trials": _trials(context),
            "play": SetAsideSerializer(context["own"].play, many=True).data,
            "results": render_to_string("measurements/workbench/parts/results.html", context, request),
        }
    )


@login_required
@require_safe
def frame(request: HttpRequest, pk: int, frame: int) -> HttpResponse:
    """202 while a worker fetches it."""
    try:
        picture = frames.picture(clip_or_404(request, pk), frame)
    except frames.NoSuchFrame as error:
        return HttpResponseNotFound(str(error), content_type="text/plain; charset=utf-8")
    if picture is None:
        return HttpResponse(status=202, headers={"Cache-Control": "no-store", "Retry-After": "1"})
    return HttpResponse(
        picture, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


def _results(request: HttpRequest, run: Run) -> dict[str, Any]:
    context: dict[str, Any] = pooled(request, run)
    numbers = context["replayed"].numbers
    log = [(each, numbers.get(each.pk), each.why_unused(run)) for each in run.corrections.order_by("-pk")]
    return context | {"run": run, "log": log}


def _trials(results: dict[str, Any]) -> Any:
    """As the API gives them, with what Undo would restore, and any change of direction's tick."""
    replayed = results["replayed"]
    ticks = {flip.trial.number: flip.counts for flip in flips.flips_of(results["run"], replayed)}
    return [
        trial | {"earlier": replayed.edits[trial["number"]].earlier, "flipped": ticks.get(trial["number"])}
        for trial in OwnTrialSerializer(results["own"].trials, many=True, context={"ids": replayed.ids}).data
    ]
