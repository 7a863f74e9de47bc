"""The page on which a jump is played, and what the game asks for once it has started."""

from dataclasses import replace
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.charts.arcs import arc_of
from measurements.charts.measured import MeasuredGame
from measurements.public.charting import Charted
from measurements.public.demonstration import demonstration_jump
from measurements.public.embeds import Embed, snippets
from measurements.public.listings import lines
from measurements.public.lookup import Lookup, Missing
from measurements.public.models import TrialRow
from measurements.public.playable import DEMONSTRATION, NoArc, PlayerAddresses, playable_jump, require_arcs
from measurements.public.references import BadReference, parse_references
from measurements.public.row_builder import SiteUrls
from measurements.public.search import ranked, with_outlines
from measurements.public.views.charts import charted_by
from measurements.public.views.issues import held_lines
from measurements.public.views.shared import reader_view, refusal
from publishing import oembed
from publishing.text import one_line

SUGGESTIONS = 8


@reader_view
def page(request: HttpRequest, lookup: Lookup, pk: int, number: int | None = None) -> HttpResponse:
    charted = charted_by(request, lookup, pk, number)
    [subject], [side] = charted.standing, charted.comparison.sides
    second = parse_references(request.GET.getlist("with"), max_count=1)
    both = replace(charted, subjects=[subject, *(lookup.subjects(second) if second else ())])
    try:
        require_arcs(both)
    except NoArc as error:
        return refusal(request, "This jump cannot be played", str(error), 404)
    embed = Embed(both.pinned, layout="play", preview=lookup.token)
    context = {
        "title": f"Feel the jump of {side.measured.name}",
        "description": "Play it frame for frame in your browser, with its coyote window and its jump buffer.",
        "charted": charted,
        "subject": subject,
        "variants": [pool for pool in side.snapshot.pools if arc_of(pool)],
        "withdrawn": [each for each in both.subjects if not each.pool],
        "player": PlayerAddresses.of(both),
        "snippets": snippets(SiteUrls(request), embed, both, embed.title(both)),
        "preview": lookup.preview,
    }
    return render(request, "measurements/public/play.html", context)


@reader_view
def jump(request: HttpRequest, lookup: Lookup) -> HttpResponse:
    """A refusal is plain text, which the game shows as it is."""
    if request.GET.get("of") == DEMONSTRATION:
        return _json(demonstration_jump())
    try:
        if not (references := parse_references(request.GET.getlist("of"), max_count=1)):
            raise BadReference("Name a measurement in `of`, as in of=12v3.")
        charted = Charted.of(request, lookup, references)
        if not charted.standing:
            gone = charted.subjects[0].publication
            return oembed.refusal(f"Version {gone.number} was withdrawn. {gone.withdrawal.notice}", 410)
        return _json(playable_jump(charted))
    except (BadReference, Missing) as error:
        return oembed.refusal(str(error), 404 if isinstance(error, Missing) else 400)


@reader_view
def games(request: HttpRequest, lookup: Lookup) -> HttpResponse:
    """Those with a filmed jump that a search finds, or with no words the newest and our own."""
    words = one_line(request.GET.get("q", "")[:200])
    jumps = TrialRow.objects.filter(
        indexed=OuterRef("indexed"), pool_index=OuterRef("pool_index"), kind="jump"
    )
    listed = lines(with_outlines(ranked(words).filter(Exists(jumps)))[:SUGGESTIONS])
    filmed = [line for line in (*held_lines(lookup, words, SUGGESTIONS), *listed) if line.has_filmed_jump]
    found = []
    for line in filmed[:SUGGESTIONS]:
        measured = MeasuredGame.of(line.snapshot, line.pool)
        found.append(_suggestion(str(line.reference), measured.game, measured.name, measured.subtitle))
    if not words:
        own = demonstration_jump()
        found.append(_suggestion(own.reference, own.game, own.name, own.set_up))
    return _json(found)


def _suggestion(reference: str, game: str, name: str, set_up: str) -> dict[str, str]:
    return {"reference": reference, "game": game, "name": name, "set_up": set_up}


def _json(content: Any) -> HttpResponse:
    headers = {"X-Robots-Tag": "noindex"}
    return HttpResponse(msgspec.json.encode(content), content_type="application/json", headers=headers)
