"""The quarterly's issues: released ones for anyone, and a coming one through its preview link."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from measurements.models import Issue, Publication
from measurements.public.listings import Line
from measurements.public.models import Entry
from measurements.public.references import Reference
from measurements.public.shelf import Missing, Shelf
from measurements.public.views import measurement
from measurements.public.views.shared import keep_secret, public
from publishing.imprints import get_imprint

PER_PAGE = 25


@public
def issues(request: HttpRequest) -> HttpResponse:
    imprint = get_imprint("measurements")
    context = {
        "title": "Issues",
        "description": f"The measurements behind each issue of {imprint.name}.",
        "imprint": imprint,
        "page": Paginator(Issue.objects.released(), PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "measurements/public/issues.html", context)


@public
def issue(request: HttpRequest, number: int) -> HttpResponse:
    if not (found := Issue.objects.released().filter(number=number).first()):
        raise Missing(f"Issue {number} is not out.")
    entries = Entry.objects.filter(issue=found)
    later = entries.filter(configuration=OuterRef("configuration"), number__gt=OuterRef("number"))
    ids = entries.filter(~Exists(later)).order_by("title_key", "configuration").values_list("pk", flat=True)
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    shown = Entry.objects.in_bulk(list(page))
    lines = [
        Line(
            entry.outline.game,
            reverse("publication", args=[entry.configuration_id, entry.number]),
            Reference(entry.configuration_id, entry.number, pool.variant),
            entry.outline,
            pool,
            "" if entry.is_current else "superseded",
        )
        for entry in (shown[pk] for pk in page if pk in shown)
        for pool in entry.outline.pools
    ]
    withdrawn = Shelf().announced().filter(issue=found, withdrawal__isnull=False).order_by("pk")
    return _render(request, found, page=page, lines=lines, withdrawn=withdrawn)


@public
def preview(request: HttpRequest, token: str) -> HttpResponseBase:
    coming = _previewed(token)
    if coming.is_released:
        return redirect("issue", coming.number)
    publications = Publication.objects.previewed(coming).order_by("configuration__game__title", "pk")
    page = Paginator(publications, PER_PAGE).get_page(request.GET.get("page"))
    lines = [
        Line(
            publication.snapshot.game,
            Shelf(coming).path(publication),
            Reference(publication.configuration_id, publication.number, pool.variant),
            publication.snapshot,
            pool,
        )
        for publication in page
        for pool in publication.snapshot.pools
    ]
    return keep_secret(_render(request, coming, page=page, lines=lines, preview=coming))


@public
def preview_measurement(request: HttpRequest, token: str, pk: int, number: int) -> HttpResponseBase:
    shelf = Shelf(_previewed(token))
    if (publication := shelf.find(pk, number)).is_released:
        return redirect(publication)
    return keep_secret(measurement.page(request, shelf, pk, number))


@public
def preview_still(
    request: HttpRequest, token: str, pk: int, number: int, run_id: int, frame: int
) -> HttpResponseBase:
    return keep_secret(measurement.allowed_still(Shelf(_previewed(token)).find(pk, number), run_id, frame))


def _previewed(token: str) -> Issue:
    if not (found := Issue.objects.filter(preview_token=token).first()):
        raise Missing("This preview link is unknown, or has been replaced. Ask an editor for the new one.")
    return found


def _render(request: HttpRequest, issue: Issue, **context: object) -> HttpResponse:
    imprint = get_imprint("measurements")
    context |= {
        "title": str(issue),
        "description": f"The measurements in issue {issue.number} of {imprint.name}.",
        "imprint": imprint,
        "issue": issue,
    }
    return render(request, "measurements/public/issue.html", context)
