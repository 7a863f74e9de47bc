"""Rows for the tables of measurements."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from django.urls import reverse

from measurements.charts.figures import DisplayFigure, display_figure
from measurements.charts.words import COUNTED, FIGURES, HEADLINES, set_up
from measurements.public.models import Listing
from measurements.public.references import Reference
from measurements.snapshot.values import Pool, Snapshot


@dataclass(frozen=True)
class TableRow:
    title: str
    path: str
    reference: Reference
    snapshot: Snapshot
    pool: Pool
    remark: str = ""
    group: str = ""  # a heading, which it shares with the rows beside it

    @property
    def set_up(self) -> str:
        return set_up(self.snapshot, self.pool)

    @property
    def link(self) -> str:
        """To its own variant on the page at `path`."""
        if not self.pool.variant:
            return self.path
        return f"{self.path}?variant={quote(self.pool.variant, safe='')}"

    @property
    def short_name(self) -> str:
        return f"{self.title} ({', '.join(filter(None, (self.pool.variant, self.snapshot.platform)))})"

    @property
    def has_filmed_jump(self) -> bool:
        return "air_time" in self.pool.result.figures and any(run.gives("jump") for run in self.pool.runs)

    @cached_property
    def cells(self) -> list[DisplayFigure]:
        return [display_figure(self.pool, key) for key in HEADLINES]


def lines(listings: Iterable[Listing], window: str = "") -> list[TableRow]:
    """With `window`, grouped by how that was counted."""
    return [
        TableRow(
            listing.configuration.game.title,
            reverse("configuration", args=[listing.configuration_id]),
            Reference(listing.configuration_id, None, listing.pool.variant),
            listing.configuration.named_now(listing.indexed.outline),
            listing.pool,
            group=window
            and f"{FIGURES[window][0]}: {COUNTED.get(listing.pool.counted(window) or '', 'not measured')}",
        )
        for listing in listings
    ]
