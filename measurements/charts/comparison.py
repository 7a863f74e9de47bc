"""Several measurements side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from measurements.charts.arcs import ArcChart, arc_chart, arc_of
from measurements.charts.curves import ticks
from measurements.charts.figures import DisplayFigure, display_figure
from measurements.charts.timeline import Stretch
from measurements.charts.words import COUNTED, FIGURES, UNLIKE_COUNTS, are_unlike, case_name
from measurements.snapshot.values import WINDOWS, Pool, Snapshot

MAX_COMPARED = 6
NOT_STATED = "Not stated"
# What each difference of set-up means for the figures.
CONSEQUENCES = {
    "Frame rate": "The frame rates differ, and so does the length of a frame. Compare the milliseconds.",
    "Display": "The displays differ, and input to rise includes the display’s own delay.",
    "Controller": "The controllers differ, and input to rise includes the controller’s own delay.",
    "Platform": "The platforms differ, which can change input to rise even in one game.",
    "Variant": "These are different kinds of jump.",
}


@dataclass(frozen=True)
class Side:
    index: int
    snapshot: Snapshot
    pool: Pool

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.index]


@dataclass(frozen=True)
class WindowBar:
    side: Side
    name: str
    figure: DisplayFigure
    sure: Stretch | None
    possible: Stretch | None


@dataclass(frozen=True)
class WindowChart:
    key: str
    counted: str  # how, where the windows compared differ in that
    bars: list[WindowBar]
    ticks: list[tuple[float, str]]


@dataclass(frozen=True)
class Condition:
    name: str
    values: list[str]

    @property
    def differs(self) -> bool:
        return len({value.casefold() for value in self.values if value != NOT_STATED}) > 1


@dataclass(frozen=True)
class Comparison:
    sides: Sequence[Side]

    def arcs(self) -> ArcChart | None:
        return arc_chart([arc_of(side.pool) for side in self.sides])

    def figures(self) -> list[list[DisplayFigure]]:
        rows = ([display_figure(side.pool, key) for side in self.sides] for key in FIGURES)
        return [row for row in rows if any(cell.is_measured for cell in row)]

    def windows(self) -> list[WindowChart]:
        """Each way of counting has its own axis."""
        return [chart for key in WINDOWS for way in COUNTED if (chart := self._window(key, way))]

    def has_unlike_counts(self) -> bool:
        return any(are_unlike([side.pool.counted(key) for side in self.sides]) for key in WINDOWS)

    def conditions(self) -> list[Condition]:
        columns = [_conditions(side) for side in self.sides]
        return [Condition(name, [column[name] for column in columns]) for name in columns[0]]

    def warnings(self) -> list[str]:
        differing = {condition.name for condition in self.conditions() if condition.differs}
        said = [consequence for name, consequence in CONSEQUENCES.items() if name in differing]
        if self.has_unlike_counts():
            said.insert(0, UNLIKE_COUNTS)
        if len(self.sides) > 1 and not all(side.snapshot.display for side in self.sides):
            said.append("A display is not stated, so input to rise may not be comparable.")
        return said

    def _window(self, key: str, way: str) -> WindowChart | None:
        parts = [
            (side, case_name(part.part), part)
            for side in self.sides
            if (whole := display_figure(side.pool, key)).counted == way
            for part in whole.parts or [whole]
        ]
        if not parts:
            return None
        longest = max(50, *(part.max_ms or part.min_ms or 0 for _, _, part in parts)) * 1.1

        def up_to(ms: float | None) -> Stretch:
            return 0, round((longest if ms is None else ms) / longest * 100, 2)

        bars = [
            WindowBar(side, name, part, None, None)
            if part.discarded
            else WindowBar(side, name, part, up_to(part.min_ms or 0), up_to(part.max_ms))
            for side, name, part in parts
        ]
        is_plain = {side.pool.counted(key) for side in self.sides} <= {"corrected", None}
        return WindowChart(
            key,
            "" if is_plain else COUNTED[way],
            bars,
            [(up_to(ms)[1], f"{ms:g}") for ms in ticks(0, longest, finest=10)],
        )


def _conditions(side: Side) -> dict[str, str]:
    snapshot = side.snapshot
    return {
        "Platform": snapshot.platform,
        "Version": snapshot.version or NOT_STATED,
        "Frame rate": f"{snapshot.game_fps:g} fps",
        "Display": snapshot.display or NOT_STATED,
        "Controller": snapshot.controller or NOT_STATED,
        "Settings": snapshot.settings or NOT_STATED,
        "Variant": side.pool.variant or "Standing, button held",
    }
