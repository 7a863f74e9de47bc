"""The front page, the table of games, one game, and the counts across them all."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from measurements.charts.comparison import MAX_COMPARED
from measurements.charts.words import FIGURES, HEADLINES, UNLIKE_COUNTS
from measurements.public.listings import lines
from measurements.public.lookup import Missing, present_slug
from measurements.public.models import Listing
from measurements.public.row_builder import SiteUrls
from measurements.public.search import SearchForm, with_outlines
from measurements.public.tallies import tallies
from measurements.public.views.shared import moved, public_view
from measurements.public.works import collection_work
from publishing.imprints import get_imprint

NEWEST = 6
PER_PAGE = 25
PER_GAME_PAGE = 10


@public_view
def home(request: HttpRequest) -> HttpResponse:
    imprint = get_imprint("measurements")
    newest = lines(with_outlines(Listing.objects.order_by("-released_at", "pk"))[:NEWEST])
    context = {
        "title": imprint.tagline.rstrip(".") or "How games jump",
        "description": "A high-speed camera films the screen and the button together. A figure is exact when "
        "ten trials agree. Where they do not, we say so and look for the cause.",
        "imprint": imprint,
        "lines": newest,
        "featured": next((line for line in newest if "air_time" in line.pool.result.figures), None),
        "tallies": tallies(),
    }
    return render(request, "measurements/public/home.html", context)


@public_view
def games(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET, platforms=tallies().platforms)
    found = form.listings()
    page = Paginator(with_outlines(found), PER_PAGE).get_page(request.GET.get("page"))
    is_unlike = form.sets_unlike_counts_together(found)
    sort = form.cleaned_data.get("sort") or "game"
    context = {
        "title": "All games",
        "description": "Every measured jump, to search, sort and compare.",
        "form": form,
        "page": page,
        "lines": lines(page, form.sorted_window if is_unlike else ""),
        "unlike_counts": is_unlike and UNLIKE_COUNTS,
        "games": form.cleaned_data.get("real") and found.order_by().values("game").distinct().count(),
        "headings": [_heading("game", "Game", sort), *(_heading(k, FIGURES[k][0], sort) for k in HEADLINES)],
        "max_compared": MAX_COMPARED,
    }
    return render(request, "measurements/public/games.html", context, status=400 if form.errors else 200)


def _heading(key: str, name: str, sort: str) -> dict[str, str]:
    order = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"name": name, "order": order, "next": f"-{key}" if sort == key else key}


@public_view
def game(request: HttpRequest, slug: str) -> HttpResponse:
    listings = with_outlines(Listing.objects.filter(game__slug=slug).order_by("configuration", "pool_index"))
    page = Paginator(listings, PER_GAME_PAGE).get_page(request.GET.get("page"))
    if not (found := lines(page)):
        if present := present_slug(slug):
            return moved(request, reverse("game", args=[present]))
        raise Missing("No game has published figures under this name.")
    context = {
        "title": found[0].title,
        "description": f"How {found[0].title} jumps, in each configuration that has been measured.",
        "game": (measured := page[0].configuration.game),
        "other_names": measured.other_names,
        "page": page,
        "lines": found,
        "compared": found[:MAX_COMPARED],
    }
    return render(request, "measurements/public/game.html", context)


@public_view
def collection(request: HttpRequest) -> HttpResponse:
    work = collection_work(SiteUrls(request), get_imprint("measurements").name)
    context = {"title": "The whole collection", "work": work, "tallies": tallies()}
    return render(request, "measurements/public/collection.html", context)


@public_view
def method(request: HttpRequest) -> HttpResponse:
    description = "What each figure counts, how it is found, and how sure it is."
    return render(
        request,
        "measurements/public/method.html",
        {"title": "How we measure a jump", "description": description},
    )
