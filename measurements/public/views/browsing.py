"""The front page, and one game."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from measurements.charts.arcs import arc_of
from measurements.charts.comparison import MAX_COMPARED
from measurements.public.charting import Charted
from measurements.public.demonstration import demonstration_chart
from measurements.public.jump_page import JumpPage
from measurements.public.listings import TableRow, lines
from measurements.public.lookup import Lookup, Missing, present_slug
from measurements.public.models import Listing
from measurements.public.playable import DEMONSTRATION, PlayerAddresses
from measurements.public.row_builder import SiteUrls
from measurements.public.search import with_outlines
from measurements.public.tallies import tallies
from measurements.public.views.shared import moved, public_view
from publishing.imprints import get_imprint

NEWEST = 6
HOME_SHARES = ("coyote", "buffer", "fourth_case")
PER_GAME_PAGE = 10
OWN_PLAYER = PlayerAddresses(Lookup(), DEMONSTRATION)


@public_view
def home(request: HttpRequest) -> HttpResponse:
    imprint = get_imprint("measurements")
    newest = lines(with_outlines(Listing.objects.order_by("-released_at", "pk"))[:NEWEST])
    filmed = [line for line in newest if line.has_filmed_jump and not line.snapshot.is_demonstration]
    featured = _jump_page(request, filmed[0], imprint.name) if filmed else None
    featured = featured if featured and arc_of(featured.pool) else None
    context = {
        "title": imprint.tagline.rstrip(".") or "How games jump",
        "description": "Hangtime measures how video games jump, by filming the screen and the button "
        "together in slow motion and counting the frames.",
        "imprint": imprint,
        "lines": newest,
        "featured": featured,
        "player": PlayerAddresses.of(featured.charted) if featured else OWN_PLAYER,
        "demonstration": demonstration_chart,
        "tallies": (counts := tallies()),
        "shares": [share for share in counts.shares if share.settled and share.question in HOME_SHARES],
    }
    return render(request, "measurements/public/home.html", context)


@public_view
def game(request: HttpRequest, slug: str) -> HttpResponse:
    listings = with_outlines(Listing.objects.filter(game__slug=slug).order_by("configuration", "pool_index"))
    page = Paginator(listings, PER_GAME_PAGE).get_page(request.GET.get("page"))
    if not (found := lines(page)):
        if present := present_slug(slug):
            return moved(request, reverse("game", args=[present]))
        raise Missing("No game has published figures under this name.")
    leading = next((line for line in found if line.has_filmed_jump), found[0])
    context = {
        "title": leading.title,
        "description": f"How {leading.title} jumps, in each set-up that has been measured.",
        "game": (measured := page[0].configuration.game),
        "other_names": measured.other_names,
        "page": page,
        "leading": leading,
        "jump": (jump := _jump_page(request, leading, get_imprint("measurements").name)),
        "player": jump.has_arc and PlayerAddresses.of(jump.charted),
        "lines": [line for line in found if line is not leading],
        "compared": found[:MAX_COMPARED],
    }
    return render(request, "measurements/public/game.html", context)


def _jump_page(request: HttpRequest, line: TableRow, imprint: str) -> JumpPage:
    """A row holds no trials, so this opens its publication."""
    [subject] = Lookup().subjects([line.reference])
    if not subject.pool:
        raise Missing("This measurement has just been withdrawn. Load the page again.")
    return JumpPage(Charted([subject], Lookup(), SiteUrls(request).origin, imprint), subject.pool)
