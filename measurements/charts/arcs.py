"""Jumps from several games on one axis of real time. Each line is one real trial."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from measurements.charts.curves import ticks
from measurements.snapshot.values import Pool


@dataclass(frozen=True)
class FilmedArc:
    run: int
    trial: int
    frame_ms: float
    heights: tuple[float, ...]

    @property
    def duration_ms(self) -> float:
        return (len(self.heights) - 1) * self.frame_ms


@dataclass(frozen=True)
class ArcLine:
    index: int  # of the arc among those given
    arc: FilmedArc
    points: list[tuple[float, float]]  # in per cent of the plot, from its top left

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.index]

    @property
    def label(self) -> tuple[float, float]:
        """A different place for each line, so that the letters of like arcs do not cover each other."""
        return self.points[round((len(self.points) - 1) * (0.6 + 0.06 * self.index))]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


@dataclass(frozen=True)
class ArcChart:
    lines: list[ArcLine]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def arc_of(pool: Pool) -> FilmedArc | None:
    """The earliest of the jumps that were read most surely."""
    whole = [
        (len(measured.doubts), air[1] - air[0], run.id, trial.number, run.game_fps, measured.heights)
        for run in pool.runs
        if run.gives("jump")
        for trial in run.trials
        if not trial.left_out and (air := (measured := trial.measured).counts.get("air_time"))
        if len(measured.heights) > air[0] > 0
    ]
    if not whole:
        return None
    _, _, run_id, number, fps, heights = min(whole)
    return FilmedArc(run_id, number, 1000 / fps, heights)


def arc_chart(arcs: Sequence[FilmedArc | None]) -> ArcChart | None:
    drawn = {index: arc for index, arc in enumerate(arcs) if arc}
    if not drawn:
        return None
    longest = max(arc.duration_ms for arc in drawn.values())
    low = min(0, *(min(arc.heights) for arc in drawn.values()))
    high = max(0.1, *(max(arc.heights) for arc in drawn.values())) * 1.05

    def x(ms: float) -> float:
        return round(ms / longest * 100, 2)

    def y(height: float) -> float:
        return round((high - height) / (high - low) * 100, 2)

    return ArcChart(
        [
            ArcLine(
                index, arc, [(x(frame * arc.frame_ms), y(height)) for frame, height in enumerate(arc.heights)]
            )
            for index, arc in drawn.items()
        ],
        [(x(tick), f"{tick:g}") for tick in ticks(0, longest, finest=10)],
        [(y(tick), f"{tick:g}") for tick in ticks(low, high, finest=0.1)],
    )
