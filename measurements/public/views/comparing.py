from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.charts.comparison import MAX_COMPARED, Comparison, Side
from measurements.public.embeds import Embed, snippets
from measurements.public.listings import lines
from measurements.public.lookup import Lookup
from measurements.public.references import parse_references
from measurements.public.row_builder import SiteUrls
from measurements.public.search import matching, with_outlines
from measurements.public.views.shared import public_view
from publishing.text import one_line

SUGGESTIONS = 8


@public_view
def compare(request: HttpRequest) -> HttpResponse:
    subjects = Lookup().subjects(parse_references(request.GET.getlist("of"), max_count=MAX_COMPARED))
    standing = [
        (subject, subject.snapshot, subject.pool) for subject in subjects if subject.snapshot and subject.pool
    ]
    sides = [Side(index, snapshot, pool) for index, (_, snapshot, pool) in enumerate(standing)]
    shown = [subject for subject, _, _ in standing]
    chosen = [str(subject.reference) for subject in shown]
    pinned = [replace(subject.reference, version=subject.publication.number) for subject in shown]
    words = one_line(request.GET.get("q", "")[:200])
    found = matching(words).order_by(*(("title_key", "pk") if words else ("-released_at", "pk")))
    is_full = len(chosen) == MAX_COMPARED
    candidates = [] if is_full else lines(with_outlines(found)[: SUGGESTIONS + len(chosen)])
    games = " and ".join(dict.fromkeys(side.snapshot.game for side in sides))
    context = {
        "title": f"Compare {games or 'jumps'}",
        "description": "Arcs on one axis of time, and windows side by side.",
        "comparison": Comparison(sides),
        "key": [
            (side, subject, [other for other in chosen if other != str(subject.reference)])
            for side, subject in zip(sides, shown, strict=True)
        ],
        "withdrawn": [subject for subject in subjects if not subject.pool],
        "chosen": chosen,
        "pinned": list(map(str, pinned)),
        "is_full": is_full,
        "words": words,
        "suggestions": [
            (line, [*chosen, str(line.reference)]) for line in candidates if str(line.reference) not in chosen
        ][:SUGGESTIONS],
        "snippets": snippets(
            SiteUrls(request), Embed(pinned, layout="table"), f"Jump measurements of {games}"
        ),
    }
    return render(request, "measurements/public/compare.html", context)
