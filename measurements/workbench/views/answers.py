"""Answers given on a run's page: its capture rate, its flips, or that it is timed by hand."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from measurements.services import marking
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.marks import FlipsForm, RateForm
from measurements.workbench.views.runs import render_run
from measurements.workbench.views.shared import clip_or_404, errors_as_messages, run_or_404


@login_required
@require_POST
def state_rate(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    form = RateForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            marking.state_capture_rate(run=run, capture_fps=form.cleaned_data["capture_fps"])
            return redirect(run)
    if run.is_check:
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
        return redirect(run)
    return render_run(request, run_or_404(request, pk), rate_form=form)


@login_required
@require_POST
def confirm_flips(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    form = FlipsForm(request.POST, run=run)
    with errors_as_messages(request):
        if not form.is_valid():
            raise ValidationError("The run's trials have changed. Confirm them again.")
        marking.confirm_flips(run=run, numbers=form.cleaned_data["trials"])
    return redirect(run)


@login_required
@require_POST
def start_by_hand(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        marking.start_by_hand(run=run_or_404(request, pk))
        return redirect("viewer", pk)
    return redirect("run", pk)
