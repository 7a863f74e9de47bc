"""Pooled runs and their figures as plain values: what pages draw, and what a publication freezes.

Publications store these as JSON for good, so a new field needs a default.
"""

from dataclasses import dataclass
from datetime import date, datetime

from measurements.engine.results import LedgeStill, Result, Trial

# Where other people put each event, which explains why their numbers differ.
ALTERNATIVES = {
    "input": "The finger starts to move",
    "rise": "The start of the jump animation",
    "apex": "The highest visible point",
    "fall": "The end of the apex animation",
    "landing": "The first frame that accepts input",
}


def mark_in_words(event: str, value: int | None) -> str:
    """Most marks are capture frames. The three that are not are whole numbers too."""
    if value is None:
        return "none"
    return {
        "accepted": "yes" if value else "no",
        "anticipation": f"{value} game frame{'' if value == 1 else 's'}",
        "speed": f"{value / 100:.2f} screen widths a second",
    }.get(event, f"frame {value}")


@dataclass(frozen=True)
class MovedMark:
    event: str
    frame: int | None
    engine_frame: int | None  # None: the engine saw no such event
    by: str
    at: datetime

    @property
    def said(self) -> str:
        return mark_in_words(self.event, self.frame)

    @property
    def engine_said(self) -> str:
        return mark_in_words(self.event, self.engine_frame)


@dataclass(frozen=True)
class Alternative:
    """An editor's mark beside an event. It enters no figure."""

    event: str
    label: str
    frame: int
    shift: int | None  # game frames after the event itself
    by: str
    at: datetime


@dataclass(frozen=True)
class PooledTrial:
    number: int
    measured: Trial  # with its corrections applied
    left_out: str = ""  # why it does not count
    left_out_by: str = ""
    added_by: str = ""  # empty where the engine found it
    corrections: tuple[MovedMark, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """A still of one event."""

    trial: int
    event: str
    frame: int


@dataclass(frozen=True)
class Entered:
    """What an editor typed for a figure that has no video."""

    figure: str
    part: str = ""  # a window's speed or case
    least: int | None = None
    most: int | None = None
    trials: tuple[int, ...] = ()  # each trial's count, where they were kept
    discarded: bool = False
    by: str = ""
    source: str = ""
    dated: date | None = None


@dataclass(frozen=True)
class PooledRun:
    id: int
    protocol: str
    case: str
    contributor: str
    sha256: str
    engine_version: str
    capture_fps: float
    game_fps: float  # as measured
    frames: int
    width: int
    height: int
    trials: tuple[PooledTrial, ...]
    ledge: LedgeStill | None = None
    borrows_boundary: bool = False
    stills_are_public: bool = False
    by_hand: bool = False
    evidence: tuple[Evidence, ...] = ()

    @property
    def left_out(self) -> int:
        return sum(bool(trial.left_out) for trial in self.trials)


@dataclass(frozen=True)
class Pool:
    """The runs of one configuration and variant."""

    variant: str
    runs: tuple[PooledRun, ...]
    result: Result
    entered: tuple[Entered, ...] = ()  # behind those of `result.figures` that no run measures

    @property
    def entered_figures(self) -> set[str]:
        return {entry.figure for entry in self.entered}

    def run(self, run_id: int) -> PooledRun:
        return next(run for run in self.runs if run.id == run_id)


@dataclass(frozen=True)
class Snapshot:
    game: str
    is_demonstration: bool
    platform: str
    game_fps: float
    version: str
    display: str
    controller: str
    settings: str
    pools: tuple[Pool, ...]  # the standard variant first
    explanation: str = ""  # the editor's, of why trials disagree
    speeds_note: str = ""  # the editor's, that the game has fewer than three speeds

    @property
    def has_entered_figures(self) -> bool:
        return any(pool.entered for pool in self.pools)

    @property
    def has_hand_marks(self) -> bool:
        return any(run.by_hand for pool in self.pools for run in pool.runs)

    @property
    def contributors(self) -> list[str]:
        return sorted({run.contributor for pool in self.pools for run in pool.runs} - {""})

    @property
    def disagrees(self) -> bool:
        figures = (figure for pool in self.pools for figure in pool.result.figures.values())
        return any(part.status == "disagree" for figure in figures for part in (figure, *figure.parts))
