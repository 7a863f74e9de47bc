"""The editors' queue, their decisions, and what they have published."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from measurements.models import Configuration, Publication, Run
from measurements.services import naming, publications, review, versions
from measurements.services.queue import filtered
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.review import ApproveForm, DecisionForm, QueueForm, WithdrawForm
from measurements.workbench.views.desk import Done, desk_page
from measurements.workbench.views.runs import render_run
from measurements.workbench.views.shared import run_or_404

PER_PAGE = 50


@desk_page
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


@desk_page
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows exactly what the chosen runs would publish, and publishes it."""
    configuration, editor = (
        get_object_or_404(Configuration.objects.at_the_desk(), pk=pk),
        signed_in_user(request),
    )
    asked = request.GET.getlist("run")
    named = [
        run for run in configuration.runs.filter(is_private=False).order_by("pk") if str(run.pk) in asked
    ]
    chosen = [run for run in named if run.state == Run.State.MEASURED]
    if named and all(run.state == Run.State.APPROVED for run in named) and (holder := _holder(named[0])):
        messages.info(request, f"That is approved already, and is in version {holder.number}.")
        return redirect("review-publication", holder.pk)
    form = ApproveForm(request.POST or None, initial=_carried_over(versions.last_standing(configuration)))
    if form.is_valid():
        with errors_on(form):
            made = review.approve(runs=named, configuration=configuration, editor=editor, **form.cleaned_data)
            if not made.is_released:
                return Done(
                    f"Version {made.number} is approved, and under embargo.", "review-publication", made.pk
                )
            return Done(f"Version {made.number} is published.", configuration)
    snapshot, last = versions.snapshot_with(configuration, chosen), versions.last_version(configuration)
    if not (snapshot.pools or asked) and last and not last.is_withdrawn:
        return redirect("review-publication", last.pk)  # which says that nothing is left, and what to do
    if not snapshot.pools or (len(chosen) < len(asked) and not form.is_bound):
        messages.error(request, "Choose one or more runs that are still waiting for an editor.")
        return redirect("queue")
    context = {
        "configuration": configuration,
        "chosen": chosen,
        "snapshot": versions.as_proofed(snapshot, configuration),
        "last": last,
        "shown": publications.fingerprint(snapshot),
        "own": review.unchecked_own_runs(configuration, snapshot, editor),
        "has_coyote": any("coyote" in pool.result.figures for pool in snapshot.pools),
        "form": form,
    }
    return render(request, "measurements/workbench/approve.html", context)


def _carried_over(last: Publication | None) -> dict[str, object]:
    if last is None:
        return {}
    waiting = {} if last.is_released else {"issue": last.issue}
    return {
        "explanation": versions.runs_explanation(last),
        "speeds_note": last.snapshot.speeds_note,
        **waiting,
    }


def _holder(run: Run) -> Publication | None:
    return (
        Publication.objects.standing()
        .filter(runs=run, configuration=run.configuration)
        .order_by("number")
        .last()
    )


@desk_page
@require_POST
def decline(request: HttpRequest, pk: int, is_final: bool) -> HttpResponse:
    run, form = run_or_404(request, pk), DecisionForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            was_approved = run.state == Run.State.APPROVED
            decide = review.reject if is_final else review.ask_for_changes
            decide(run=run, editor=signed_in_user(request), reason=form.cleaned_data["reason"])
            said = f"{run} is {'rejected' if is_final else 'sent back for changes'}."
            if was_approved and (holder := _holder(run)):
                return Done(said, "review-publication", holder.pk)
            return Done(said, "queue")
    return render_run(request, run, decision_form=form)


@desk_page
def publication_list(request: HttpRequest) -> HttpResponse:
    found = Publication.objects.select_related("configuration__game", "issue", "withdrawal").defer("content")
    if search := request.GET.get("search", "").replace("\0", "").strip():
        found = found.filter(configuration__game__in=naming.games_matching(search))
    page = Paginator(found.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "measurements/workbench/publications.html", {"page": page, "search": search})


@desk_page
def publication_page(request: HttpRequest, pk: int) -> HttpResponse:
    publication, form = get_object_or_404(Publication, pk=pk), WithdrawForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            review.withdraw(publication=publication, editor=signed_in_user(request), **form.cleaned_data)
            return Done(f"Version {publication.number} is withdrawn.", "review-publication", pk)
    configuration = publication.configuration
    is_newest = not configuration.merged_into and publication == versions.last_version(configuration)
    rejected = publication.runs.filter(state=Run.State.REJECTED).order_by("pk")
    has_more = configuration.runs.filter(state=Run.State.APPROVED) or versions.entries_in_force(configuration)
    is_left_empty = is_newest and not (has_more or publication.is_withdrawn)
    if is_left_empty:
        form.initial["notice"] = " ".join(dict.fromkeys(run.message for run in rejected))
    context = {
        "rejected": rejected if is_newest and not publication.is_withdrawn else (),
        "is_left_empty": is_left_empty,
        "has_next": bool(has_more) and not configuration.merged_into,
        "still_holding": publication.is_withdrawn and review.still_holding(publication),
        "publication": publication,
        "snapshot": configuration.named_now(publication.snapshot),
        "runs": publication.runs.order_by("pk"),
        "form": form,
    }
    return render(request, "measurements/workbench/publication.html", context)
