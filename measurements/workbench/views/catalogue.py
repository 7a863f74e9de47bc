"""The catalogue as editors see it: games, their configurations, likely duplicates and the log."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from measurements.models import CatalogueChange, Configuration, Game
from measurements.services import duplicates, naming, versions
from measurements.workbench.forms.catalogue import GameForm
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.views.desk import Done, desk_page

PER_PAGE = 50
SHOWN_DUPLICATES = 10
GONE = "That is no longer in the catalogue. It has been merged into another, or nothing used it."


@desk_page
def games(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()[:200]
    known = Prefetch("configurations", Configuration.objects.at_the_desk().order_by("pk"))
    found = naming.games_matching(search).prefetch_related(known).order_by("title_key", "pk")
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"page": page, "search": search}
    if not search and page.number == 1:
        alike, conditions = duplicates.likely_games(), duplicates.likely_configurations()
        context |= {
            "alike_games": alike[:SHOWN_DUPLICATES],
            "alike_configurations": conditions[:SHOWN_DUPLICATES],
            "more_alike": len(alike[SHOWN_DUPLICATES:]) + len(conditions[SHOWN_DUPLICATES:]),
        }
    return render(request, "measurements/workbench/catalogue/games.html", context)


@desk_page
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    if (game := Game.objects.at_the_desk().filter(pk=pk).first()) is None:
        return gone(request)
    form = GameForm(request.POST or None, game=game)
    if form.is_valid():
        with errors_on(form):
            said = naming.describe_game(game=game, editor=signed_in_user(request), **form.changes())
            return Done(said or "Nothing needed changing.", "desk-game", pk)
        game.refresh_from_db()
    configurations = Configuration.objects.at_the_desk().filter(game=game).order_by("pk")
    context = {
        "game": game,
        "form": form,
        "configurations": [(each, versions.last_version(each)) for each in configurations],
        "log": game.log.all()[:PER_PAGE],
    }
    return render(request, "measurements/workbench/catalogue/game.html", context)


@desk_page
def configuration_page(request: HttpRequest, pk: int) -> HttpResponse:
    if (configuration := Configuration.objects.at_the_desk().filter(pk=pk).first()) is None:
        merged = Configuration.objects.at_the_desk().filter(merged=pk).first()
        return redirect("desk-configuration", merged.pk) if merged else gone(request)
    held = configuration.publications.select_related("configuration__game", "issue", "withdrawal")
    entries = configuration.entries.select_related("issue").order_by("-pk")
    context = {
        "configuration": configuration,
        "runs": configuration.runs.filter(is_private=False).select_related("contributor").order_by("pk"),
        "entries": sorted(versions.entries_in_force(configuration), key=lambda entry: entry.variant),
        "former_entries": entries.exclude(pk__in=versions.entries_in_force(configuration)),
        "publications": held.defer("content").order_by("-number"),
        "has_siblings": Configuration.objects.at_the_desk().filter(game=configuration.game).count() > 1,
    }
    return render(request, "measurements/workbench/catalogue/configuration.html", context)


@desk_page
def log(request: HttpRequest) -> HttpResponse:
    page = Paginator(CatalogueChange.objects.all(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "measurements/workbench/catalogue/log.html", {"page": page})


@desk_page
@require_POST
def games_differ(request: HttpRequest, pk: int, other: int) -> HttpResponse:
    pair = [get_object_or_404(Game.objects.at_the_desk(), pk=each) for each in (pk, other)]
    return Done(duplicates.keep_apart(signed_in_user(request), *pair), "desk-games")


@desk_page
@require_POST
def configurations_differ(request: HttpRequest, pk: int, other: int) -> HttpResponse:
    pair = [get_object_or_404(Configuration.objects.at_the_desk(), pk=each) for each in (pk, other)]
    return Done(duplicates.keep_apart(signed_in_user(request), *pair), "desk-games")


def gone(request: HttpRequest) -> HttpResponse:
    messages.info(request, GONE)
    return redirect("desk-log")
