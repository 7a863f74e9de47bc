"""A run's page in each of its states, and what can be done from it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from accounts.services import notices
from measurements.models import Run
from measurements.services import (
    corrections,
    footage,
    inspections,
    jobs,
    marking,
    pooling,
    rates,
    runs,
    standing,
    viewing,
)
from measurements.services.catalogue import Conditions
from measurements.workbench.forms.marks import RateForm
from measurements.workbench.forms.review import DecisionForm
from measurements.workbench.views.evidence import evidence_html
from measurements.workbench.views.flips import flips_to_show
from measurements.workbench.views.shared import (
    back_to,
    clip_or_404,
    errors_as_messages,
    run_or_404,
    tried_marks,
)

PER_PAGE = 50
NEWS = 5


@login_required
@never_cache
def own_runs(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    mine = Run.objects.visible_to(user).filter(contributor=user).order_by("-pk")
    news = list(user.unread_notices[:NEWS])
    notices.set_read(user.notices.filter(pk__in=[notice.pk for notice in news]))
    page = Paginator(mine, PER_PAGE).get_page(request.GET.get("page"))
    games: dict[tuple[int, Conditions], list[Run]] = {}
    for run in page:
        games.setdefault((run.configuration.game_id, Conditions.of(run.configuration)), []).append(run)
    context = {
        "page": page,
        "games": games.values(),
        "news": news,
        "unfinished": user.uploads.filter(run=None),
    }
    return render(request, "measurements/workbench/runs.html", context)


@login_required
@never_cache
def run_page(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    if run.is_check:
        return redirect(run.clip_of)
    notices.set_read(signed_in_user(request).unread_notices.filter(path=run.get_absolute_url()))
    if run.state == Run.State.NEEDS_MARKS:
        return redirect("marks", pk)
    return render_run(request, run)


def render_run(request: HttpRequest, run: Run, **forms: object) -> HttpResponse:
    context: dict[str, Any] = {
        "run": run,
        "job": jobs.active_job(run),
        "can_mark": not run.is_reviewed and run.stills.exists(),
        "may_correct": corrections.may_correct(run, signed_in_user(request)),
        "can_view": viewing.can_view(run),
        "can_start_by_hand": marking.can_start_by_hand(run),
        "why_not_by_hand": marking.why_not_by_hand(run),
        "rate_form": RateForm(initial={"capture_fps": run.capture_fps}),
        "is_rate_in_doubt": rates.is_rate_in_doubt(run),
        "just_this": [run],
        "version": standing.standing_version(run),
        "original": _original(request, run),
        "decision_form": DecisionForm(),
        "review_log": run.review_log.select_related("publication__issue"),
    }
    context |= pooled(request, run) | _seen(run) | forms
    if run.has_trials:
        context |= flips_to_show(run, context["own"])
    return render(request, "measurements/workbench/run.html", context)


def _original(request: HttpRequest, run: Run) -> Run | None:
    """What a copy is a copy of, if this user may open it."""
    original = footage.original_of(run) if run.refusal_cause == "duplicate" else None
    return original and Run.objects.visible_to(request.user).filter(pk=original.pk).first()


def _seen(run: Run) -> dict[str, object]:
    from measurements.engine.agreement.words import display_name  # its package loads NumPy

    reading = inspections.engine_reading(run)
    if reading is None:
        return {"evidence": evidence_html(run), **tried_marks(run)}
    return {
        "display": reading.display and display_name(reading.display),
        "found_still": run.find_marks and viewing.marked_still(run),
        "has_evidence": inspections.has_inspection(run),
    }


def pooled(request: HttpRequest, run: Run) -> dict[str, object]:
    if not run.has_trials:
        return {}
    pool, replayed = pooling.pool_and_replay(run)
    visible = Run.objects.visible_to(request.user).filter(configuration=run.configuration)
    own_ids = set(visible.values_list("pk", flat=True))
    return {"pool": pool, "own": pool.run(run.pk), "replayed": replayed, "own_run_ids": own_ids}


@login_required
@never_cache
def progress(request: HttpRequest, pk: int) -> JsonResponse:
    run = clip_or_404(request, pk)
    job = jobs.active_job(run) if run.is_working else None
    names = ("id", "state", "attempts", "progress")
    return JsonResponse({"job": job and {name: getattr(job, name) for name in names}})


@login_required
@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    with errors_as_messages(request, unless=lambda: run.state == Run.State.CANCELLED):
        runs.cancel(run=run)
    return back_to(request, run)


@login_required
@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    with errors_as_messages(request, unless=lambda: run.is_working):
        runs.retry(run=run)
    return back_to(request, run)


@login_required
@require_POST
def submit(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    sent = Run.objects.filter(pk=pk, is_private=False, state=Run.State.MEASURED)
    with errors_as_messages(request, unless=sent.exists):
        runs.submit(run=run, agree_to_licence=request.POST.get("agree_to_licence") == "on")
    return redirect(run)
