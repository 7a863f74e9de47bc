"""The jump as bars on one axis of game frames. A bar is solid only where every possible value covers it."""

from dataclasses import dataclass

from measurements.charts.curves import ticks
from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.snapshot.values import JUMP_FIGURES, Bounds, Pool

Stretch = tuple[float, float]  # where it starts and how long it is, in per cent of the axis
TAKE_OFF = (0, 0)


@dataclass(frozen=True)
class Bar:
    figure: DisplayFigure
    sure: Stretch | None
    possible: Stretch


@dataclass(frozen=True)
class Timeline:
    bars: list[Bar]
    ticks: list[tuple[float, str]]

    @property
    def is_unsettled(self) -> bool:
        return any(bar.possible[1] and bar.possible != bar.sure for bar in self.bars)


def timeline(pool: Pool) -> Timeline | None:
    figures = {figure.name: figure for figure in measured_figures(pool, JUMP_FIGURES)}
    spans = _spans({name: bounds for name, figure in figures.items() if (bounds := _bounds(figure))})
    first = min([0, *(start[0] for start, _ in spans.values())])
    last = max([0, *(end[1] for _, end in spans.values())])
    if len(spans) < 2 or first == last:
        return None

    def place(frame: float) -> float:
        return round((frame - first) / (last - first) * 100, 2)

    def stretch(start: int, end: int) -> Stretch:
        return place(start), round(place(max(start, end)) - place(start), 2)

    bars = [
        Bar(
            figures[name],
            stretch(start[1], end[0]) if start[1] < end[0] else None,
            stretch(start[0], end[1]),
        )
        for name, (start, end) in spans.items()
    ]
    return Timeline(bars, [(place(tick), f"{tick:g}") for tick in ticks(first, last, finest=1)])


def _bounds(figure: DisplayFigure) -> Bounds | None:
    return None if figure.min is None or figure.max is None else (figure.min, figure.max)


def _spans(counts: dict[str, Bounds]) -> dict[str, tuple[Bounds, Bounds]]:
    """The bounds on each figure's first and last event, in frames since the rise."""
    apex, landing = counts.get("rise_to_apex"), counts.get("air_time")
    hold, drop = counts.get("apex_hold"), counts.get("fall_to_landing")
    fall = _sum(apex, hold)
    if landing and drop:
        from_landing = landing[0] - drop[1], landing[1] - drop[0]
        overlap = fall and (max(fall[0], from_landing[0]), min(fall[1], from_landing[1]))
        fall = overlap if overlap and overlap[0] <= overlap[1] else fall or from_landing
    ends = {
        "input_to_rise": (_before(counts.get("input_to_rise")), TAKE_OFF),
        "anticipation": (_before(counts.get("anticipation")), TAKE_OFF),
        "rise_to_apex": (TAKE_OFF, apex),
        "apex_hold": (apex, fall),
        "fall_to_landing": (fall, landing or _sum(fall, drop)),
        "air_time": (TAKE_OFF, landing),
    }
    known = ((name, *ends[name]) for name in JUMP_FIGURES if name in counts)
    return {name: (start, end) for name, start, end in known if start and end}


def _sum(one: Bounds | None, other: Bounds | None) -> Bounds | None:
    return (one[0] + other[0], one[1] + other[1]) if one and other else None


def _before(count: Bounds | None) -> Bounds | None:
    return (-count[1], -count[0]) if count else None
