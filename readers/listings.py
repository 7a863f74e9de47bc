"""Rows for the tables of measurements."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from measurements.display.figures import Shown, show
from measurements.display.words import HEADLINES
from measurements.snapshot import Pool, Snapshot
from readers.models import Listing
from readers.references import Reference


@dataclass(frozen=True)
class Line:
    title: str
    path: str
    reference: Reference
    snapshot: Snapshot
    pool: Pool
    remark: str = ""

    @property
    def set_up(self) -> str:
        return set_up(self.snapshot, self.pool)

    @property
    def cells(self) -> list[Shown]:
        return [show(self.pool, key) for key in HEADLINES]


def set_up(snapshot: Snapshot, pool: Pool) -> str:
    """Enough to tell one of a game's rows from another."""
    facts = (snapshot.platform, snapshot.version, f"{snapshot.game_fps:g} fps", snapshot.display)
    return " · ".join(filter(None, (*facts, snapshot.controller, snapshot.settings, pool.variant)))


def lines(listings: Iterable[Listing]) -> list[Line]:
    return [
        Line(
            listing.game.title,
            reverse("configuration", args=[listing.configuration_id]),
            Reference(listing.configuration_id, None, listing.pool.variant),
            listing.entry.outline,
            listing.pool,
        )
        for listing in listings
    ]
