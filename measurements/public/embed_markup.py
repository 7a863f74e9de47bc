"""The markup that an embed shows."""

from typing import Any

from django.template.loader import render_to_string

from measurements.charts import findings
from measurements.charts.drawing.svg import inline_svg
from measurements.charts.measured import MeasuredGame
from measurements.charts.words import UNLIKE_COUNTS, are_unlike, set_up
from measurements.public.charting import Charted
from measurements.public.embeds import PLAYER_ALLOWS, Embed
from measurements.public.lookup import Subject
from measurements.public.playable import PlayerAddresses
from measurements.snapshot.values import Pool
from publishing.licences import CC_BY


def markup(embed: Embed, charted: Charted, size: str = "") -> str:
    """Without `size`, a chart is there in every size, for the iframe's styles to choose from.

    With `size` the markup is for another site's page, where the game stands in an iframe of its own.
    """
    context: dict[str, Any] = {"origin": charted.origin, "imprint": charted.imprint, "licence": CC_BY}
    if embed.layout == "chart":
        context |= {"rows": [{"subject": subject} for subject in charted.subjects], "charted": charted}
        if charted.standing:
            chart = charted.chart(embed.chart)
            context |= {"chart": chart, "drawn": size and inline_svg(chart.drawn(size))}
    elif embed.layout == "play":
        context |= {"rows": [{"subject": subject} for subject in charted.subjects if not subject.pool]}
        if charted.standing:
            context |= _iframe(embed, charted) if size else {"player": PlayerAddresses.of(charted)}
    else:
        rows = [_row(embed, subject) for subject in charted.subjects]
        context |= {
            "rows": rows,
            "headings": next((row["cells"] for row in rows if row["cells"]), []),
            "unlike_counts": _has_unlike_counts(rows) and UNLIKE_COUNTS,
        }
    return render_to_string(f"measurements/public/embeds/{embed.layout}.html", context)


def _iframe(embed: Embed, charted: Charted) -> dict[str, Any]:
    height = embed.height(charted, embed.width)
    return {"embed": embed, "title": embed.title(charted), "height": height, "allows": PLAYER_ALLOWS}


def _has_unlike_counts(rows: list[dict[str, Any]]) -> bool:
    columns = zip(*(row["cells"] for row in rows if row["cells"]), strict=True)
    return any(are_unlike([getattr(cell, "counted", None) for cell in column]) for column in columns)


def _row(embed: Embed, subject: Subject) -> dict[str, Any]:
    if not (subject.snapshot and subject.pool):
        return {"subject": subject, "cells": []}
    cells = embed.cells(subject.pool)
    is_disputed = embed.layout == "inline" and getattr(cells[0], "status", "") == "disagree"
    return {
        "subject": subject,
        "cells": cells,
        "set_up": set_up(subject.snapshot, subject.pool),
        "findings": MeasuredGame.of(subject.snapshot, subject.pool).explanations(
            [cell.name for cell in cells]
        ),
        "cause": is_disputed and _cause(subject.pool, cells[0].name),
    }


def _cause(pool: Pool, name: str) -> str:
    known = (finding for finding in pool.result.findings if finding.cause != "unknown")
    return next((findings.headline(each) for each in known if each.physics_hz or name in each.figures), "")
