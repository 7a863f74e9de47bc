"""A published jump as the game in the browser is told it, and the addresses from which it asks."""

from dataclasses import dataclass

from django.urls import reverse

from measurements.charts import words
from measurements.charts.arcs import arc_of
from measurements.charts.playable.settings import settings_of
from measurements.charts.playable.values import PlaySetting
from measurements.public.charting import Charted
from measurements.public.lookup import Lookup, Missing, Subject

MAX_PLAYED = 2  # a reader swaps between them
DEMONSTRATION = "demonstration"  # in place of a measurement's number


class NoArc(Missing):
    def __init__(self, subject: Subject) -> None:
        assert subject.snapshot and subject.pool
        why = (
            "None of its videos shows a whole jump"
            if subject.pool.runs
            else "Its figures were entered by an editor, with no video"
        )
        said = f"This measurement of {subject.game} has no arc to play. {why}."
        if others := [pool.variant or "standing jump" for pool in subject.snapshot.pools if arc_of(pool)]:
            said += f" These kinds of jump can be played: {words.listed(others)}."
        super().__init__(said)


@dataclass(frozen=True)
class PlayableJump:
    reference: str
    game: str
    name: str  # with its variant
    set_up: str
    fps: float
    credit: str
    path: str  # of its figures' page
    settings: dict[str, PlaySetting]


@dataclass(frozen=True)
class PlayerAddresses:
    """What a page needs to offer the game. It reads no figures, so it costs the page almost nothing."""

    lookup: Lookup
    first: str
    second: str = ""

    @classmethod
    def of(cls, charted: Charted) -> "PlayerAddresses":
        return cls(charted.lookup, *map(str, charted.pinned))

    @property
    def jumps(self) -> str:
        return self._path("play-jump")

    @property
    def games(self) -> str:
        return self._path("play-games")

    def _path(self, name: str) -> str:
        return reverse(f"preview-{name}", args=[self.lookup.token]) if self.lookup.preview else reverse(name)


def require_arcs(charted: Charted) -> None:
    for subject in charted.subjects:
        if subject.pool and not arc_of(subject.pool):
            raise NoArc(subject)


def playable_jump(charted: Charted) -> PlayableJump:
    """Of one measurement that has not been withdrawn."""
    [subject], [side] = charted.standing, charted.comparison.sides
    if not (settings := settings_of(side.pool, side.snapshot.game_fps)):
        raise NoArc(subject)
    return PlayableJump(
        reference=str(charted.pinned[0]),
        game=subject.game,
        name=side.measured.name,
        set_up=side.measured.subtitle,
        fps=side.snapshot.game_fps,
        credit=charted.credit,
        path=charted.path(),
        settings=settings,
    )
