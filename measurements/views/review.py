"""The editors' queue, and approving or rejecting what is in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import editor_required, signed_in_user
from measurements.forms.errors import errors_on
from measurements.forms.review import ApproveForm, RejectForm
from measurements.models import Configuration, Run
from measurements.services import pooling, publications, review
from measurements.views.fetching import run_or_404
from measurements.views.runs import render_run


@editor_required
def queue(request: HttpRequest) -> HttpResponse:
    waiting = Run.objects.visible_to(request.user).filter(state=Run.State.MEASURED)
    waiting = waiting.order_by("configuration", "pk")
    return render(request, "measurements/queue.html", {"waiting": waiting})


@editor_required
@never_cache
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows exactly what the chosen runs would publish, and publishes it."""
    configuration = get_object_or_404(Configuration, pk=pk)
    asked = request.GET.getlist("run")
    chosen = [run for run in configuration.runs.order_by("pk") if str(run.pk) in asked]
    if not chosen or any(run.state != Run.State.MEASURED for run in chosen):
        messages.error(request, "Choose one or more runs that are still waiting for an editor.")
        return redirect("queue")
    form = ApproveForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            publication = review.approve(runs=chosen, editor=signed_in_user(request), **form.cleaned_data)
            messages.success(request, f"Version {publication.number} is published.")
            return redirect(publication.configuration)
    snapshot = pooling.snapshot_with(configuration, chosen)
    context = {
        "configuration": configuration,
        "chosen": chosen,
        "snapshot": snapshot,
        "shown": publications.fingerprint(snapshot),
        "form": form,
    }
    return render(request, "measurements/approve.html", context)


@editor_required
@require_POST
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    form = RejectForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            review.reject(run=run, editor=signed_in_user(request), reason=form.cleaned_data["reason"])
            messages.success(request, f"{run} is rejected.")
            return redirect("queue")
    return render_run(request, run, reject_form=form)
