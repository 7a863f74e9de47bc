"""Pooled runs and their figures as plain values: what pages draw, and what a publication freezes.

Publications store these as JSON for good, so a new field needs a default.
"""

from dataclasses import dataclass

from measurements.engine.results import LedgeStill, Result, Trial


@dataclass(frozen=True)
class PooledTrial:
    number: int
    measured: Trial
    left_out: str = ""  # why it does not count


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

    @property
    def left_out(self) -> int:
        return sum(bool(trial.left_out) for trial in self.trials)


@dataclass(frozen=True)
class Pool:
    """The runs of one configuration and variant."""

    variant: str
    runs: tuple[PooledRun, ...]
    result: Result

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

    @property
    def contributors(self) -> list[str]:
        return sorted({run.contributor for pool in self.pools for run in pool.runs} - {""})

    @property
    def disagrees(self) -> bool:
        figures = (figure for pool in self.pools for figure in pool.result.figures.values())
        return any(part.status == "disagree" for figure in figures for part in (figure, *figure.parts))
