"""The editors' queue, their decisions, and what they have published."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import editor_required, signed_in_user
from accounts.names import holding
from measurements.models import Configuration, Game, Publication, Run
from measurements.services import publications, review, versions
from measurements.services.queue import filtered
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.review import ApproveForm, DecisionForm, QueueForm, WithdrawForm
from measurements.workbench.views.runs import render_run
from measurements.workbench.views.shared import run_or_404

PER_PAGE = 50


@editor_required
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    form = QueueForm(request.GET)
    form.is_valid()  # a faulty filter is shown as that, and the rest apply
    page = Paginator(filtered(**form.cleaned_data), PER_PAGE).get_page(request.GET.get("page"))
    groups: dict[Configuration, list[Run]] = {}
    for run in page:
        groups.setdefault(run.configuration, []).append(run)
    waiting = {run.configuration for run in page if run.state == Run.State.MEASURED}
    context = {"form": form, "page": page, "groups": groups.items(), "waiting": waiting}
    return render(request, "measurements/workbench/queue.html", context)


@editor_required
@never_cache
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows exactly what the chosen runs would publish, and publishes it."""
    configuration, editor = get_object_or_404(Configuration, pk=pk), signed_in_user(request)
    asked = request.GET.getlist("run")
    named = [run for run in configuration.runs.order_by("pk") if str(run.pk) in asked]
    chosen = [run for run in named if run.state == Run.State.MEASURED]
    last = versions.last_standing(configuration)
    initial = (
        {"explanation": last.snapshot.explanation, "speeds_note": last.snapshot.speeds_note} if last else {}
    )
    waiting = {"issue": last.issue} if last and not last.is_released else {}
    form = ApproveForm(request.POST or None, initial=initial | waiting)
    if form.is_valid():
        with errors_on(form):
            publication = review.approve(
                runs=named, configuration=configuration, editor=editor, **form.cleaned_data
            )
            if not publication.is_released:
                messages.success(request, f"Version {publication.number} is approved, and under embargo.")
                return redirect("review-publication", publication.pk)
            messages.success(request, f"Version {publication.number} is published.")
            return redirect(configuration)
    snapshot = versions.snapshot_with(configuration, chosen)
    if not snapshot.pools or (len(chosen) < len(asked) and not form.is_bound):
        messages.error(request, "Choose one or more runs that are still waiting for an editor.")
        return redirect("queue")
    context = {
        "configuration": configuration,
        "chosen": chosen,
        "snapshot": snapshot,
        "shown": publications.fingerprint(snapshot),
        "own": review.unchecked_own_runs(configuration, snapshot, editor),
        "has_coyote": any("coyote" in pool.result.figures for pool in snapshot.pools),
        "form": form,
    }
    return render(request, "measurements/workbench/approve.html", context)


@editor_required
@require_POST
def decline(request: HttpRequest, pk: int, is_final: bool) -> HttpResponse:
    run, form = run_or_404(request, pk), DecisionForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            was_approved = run.state == Run.State.APPROVED
            decide = review.reject if is_final else review.ask_for_changes
            decide(run=run, editor=signed_in_user(request), reason=form.cleaned_data["reason"])
            messages.success(request, f"{run} is {'rejected' if is_final else 'sent back for changes'}.")
            if was_approved and (
                holder := Publication.objects.standing().filter(runs=run).order_by("number").last()
            ):
                messages.warning(request, "This version still holds it. Publish the next, or withdraw this.")
                return redirect("review-publication", holder.pk)
            return redirect("queue")
    return render_run(request, run, decision_form=form)


@editor_required
@never_cache
def publication_list(request: HttpRequest) -> HttpResponse:
    found = Publication.objects.select_related("configuration__game", "issue", "withdrawal").defer("content")
    if search := request.GET.get("search", "").replace("\0", "").strip():
        found = found.filter(configuration__game__in=holding(Game.objects.all(), ["title"], search))
    page = Paginator(found.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "measurements/workbench/publications.html", {"page": page, "search": search})


@editor_required
@never_cache
def publication_page(request: HttpRequest, pk: int) -> HttpResponse:
    publication, form = get_object_or_404(Publication, pk=pk), WithdrawForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            review.withdraw(publication=publication, editor=signed_in_user(request), **form.cleaned_data)
            return redirect("review-publication", pk)
    context = {
        "publication": publication,
        "snapshot": publication.snapshot,
        "runs": publication.runs.order_by("pk"),
        "form": form,
    }
    return render(request, "measurements/workbench/publication.html", context)
