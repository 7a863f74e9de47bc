"""A run's page in each of its states, and what can be done from it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from measurements.forms.errors import errors_on
from measurements.forms.marks import FlipsForm, RateForm
from measurements.forms.review import RejectForm
from measurements.models import Run
from measurements.services import jobs, pooling, runs
from measurements.views.fetching import run_or_404, still_response

PER_PAGE = 50


@login_required
def own_runs(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    mine = Run.objects.visible_to(user).filter(contributor=user).order_by("-pk")
    page = Paginator(mine, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "measurements/runs.html", {"page": page})


@login_required
@never_cache
def run_page(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    if run.state == Run.State.NEEDS_MARKS:
        return redirect("marks", pk)
    return render_run(request, run)


def render_run(request: HttpRequest, run: Run, **forms: object) -> HttpResponse:
    context: dict[str, object] = {
        "run": run,
        "job": jobs.active_job(run),
        "can_mark": not run.is_reviewed and run.stills.exists(),
        "rate_form": RateForm(initial={"capture_fps": run.capture_fps}),
        "reject_form": RejectForm(),
        "review_log": run.review_log.select_related("publication"),
    }
    if run.has_trials:
        pool = pooling.pool_for(run)
        visible = Run.objects.visible_to(request.user).filter(configuration=run.configuration)
        context |= {
            "pool": pool,
            "own": pool.run(run.pk),
            "own_run_ids": set(visible.values_list("pk", flat=True)),
        }
    return render(request, "measurements/run.html", context | forms)


@login_required
@cache_control(private=True, max_age=3600)
def still(request: HttpRequest, pk: int, frame: int) -> FileResponse:
    return still_response(run_or_404(request, pk).pk, frame)


@login_required
@require_POST
def state_rate(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    form = RateForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            runs.state_capture_rate(run=run, capture_fps=form.cleaned_data["capture_fps"])
            return redirect(run)
    return render_run(request, run_or_404(request, pk), rate_form=form)


@login_required
@require_POST
def confirm_flips(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    form = FlipsForm(request.POST, run=run)
    with _objections_as_messages(request):
        if not form.is_valid():
            raise ValidationError("The run's trials have changed. Confirm them again.")
        runs.confirm_flips(run=run, numbers=form.cleaned_data["trials"])
    return redirect(run)


@login_required
@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    with _objections_as_messages(request):
        runs.retry(run=run)
    return redirect(run)


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    with _objections_as_messages(request):
        runs.delete_run(run=run)
        messages.success(request, f"Run {pk} and its video are deleted.")
        return redirect("runs")
    return redirect(run)


@contextmanager
def _objections_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
