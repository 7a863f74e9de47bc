"""Every jump's height against game frames, one line a trial, so that an odd one stands out."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from measurements.snapshot.values import PooledRun

WIDTH, HEIGHT = 560, 220  # of the plot, inside the labels
MAX_TICKS = 7


@dataclass(frozen=True)
class Curve:
    name: str
    points: str


@dataclass(frozen=True)
class HeightChart:
    curves: list[Curve]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def height_chart(runs: Iterable[PooledRun]) -> HeightChart | None:
    jumps = {
        f"Run {run.id}, trial {trial.number}": trial.measured.heights
        for run in runs
        if run.gives("jump")
        for trial in run.trials
        if trial.measured.kind == "jump" and not trial.left_out and len(trial.measured.heights) > 1
    }
    if not jumps:
        return None
    longest = max(map(len, jumps.values())) - 1
    low = min(0, *map(min, jumps.values()))
    high = max(low + 0.1, *map(max, jumps.values())) * 1.05 + 0.01

    def x(frame: float) -> float:
        return round(frame / longest * WIDTH, 1)

    def y(height: float) -> float:
        return round((high - height) / (high - low) * HEIGHT, 1)

    return HeightChart(
        curves=[
            Curve(name, " ".join(f"{x(frame)},{y(height)}" for frame, height in enumerate(heights)))
            for name, heights in jumps.items()
        ],
        x_ticks=[(x(tick), f"{tick:g}") for tick in ticks(0, longest, finest=1)],
        y_ticks=[(y(tick), f"{tick:g}") for tick in ticks(low, high, finest=0.1)],
    )


def ticks(low: float, high: float, *, finest: float) -> list[float]:
    rough = max(finest, (high - low) / MAX_TICKS)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
