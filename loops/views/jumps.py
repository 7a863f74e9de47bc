from itertools import islice

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from loops.jumps import MeasuredJump, jumps_after, jumps_of, newest_publications
from loops.layout import Layout
from loops.views.finders import jump_editions, public_view, visible_jump
from measurements.public.models import Listing

PER_PAGE = 3  # each card draws its whole loop
OTHER_CARDS = 4


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    # Counting the publications themselves would read through every snapshot.
    ids = (
        Listing.objects.filter(pool_index=0).order_by("-released_at", "-pk").values_list("indexed", flat=True)
    )
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    shown = newest_publications().filter(pk__in=list(page))
    return render(
        request, "loops/jumps.html", {"page": page, "cards": jump_editions(request, jumps_of(shown))}
    )


@require_safe
@public_view
def jump(request: HttpRequest, configuration: int, version: int, position: int) -> HttpResponse:
    shown = visible_jump(configuration, version, position)
    others = [each for each in jumps_of(newest_publications()[:OTHER_CARDS]) if each.address != shown.address]
    edition, *cards = jump_editions(request, [shown, *others])
    layout = Layout(edition)
    context = {
        "jump": shown,
        "edition": edition,
        "figures": {name: layout.figure(name) for name in edition.exhibit.figures},
        "sources": edition.sources,
        "cards": cards,
        "next": _next(request, shown),
        "is_superseded": not newest_publications().filter(pk=shown.publication.pk).exists(),
    }
    return render(request, "loops/jump.html", context)


def _next(request: HttpRequest, shown: MeasuredJump) -> tuple[str, str] | None:
    for edition in jump_editions(request, islice(jumps_after(shown), 1)):
        return edition.work.title, edition.url
    return None
