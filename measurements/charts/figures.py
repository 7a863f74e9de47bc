"""A pool's figures, each with its name and whatever must be said beside it."""

from collections.abc import Iterable
from dataclasses import dataclass

from measurements.charts import words
from measurements.engine.results import Figure
from measurements.snapshot import Pool


@dataclass(frozen=True)
class Shown:
    key: str
    name: str
    meaning: str
    figure: Figure | None  # None where it was not measured
    caveats: list[tuple[str, str]]

    @property
    def said(self) -> words.Worded | None:
        return words.word_figure(self.figure) if self.figure else None

    @property
    def parts(self) -> list[tuple[str, Figure]]:
        return [(words.part_name(self.key, part), part) for part in self.figure.parts] if self.figure else []


def show(pool: Pool, key: str, part: str = "") -> Shown:
    """The whole figure, or with `part` one speed or case of it."""
    name, meaning = words.FIGURES[key]
    figure = pool.result.figures.get(key)
    caveats = words.caveats(pool, key) if figure else []
    if part:
        figure = next((each for each in figure.parts if each.label == part), None) if figure else None
        name = f"{name}, {words.case_name(part).lower()}"
        caveats = [(said, term) for said, term in caveats if figure and term != "discarded"]
    return Shown(key, name, meaning, figure, caveats)


def show_measured(pool: Pool, keys: Iterable[str]) -> list[Shown]:
    return [show(pool, key) for key in keys if key in pool.result.figures]


def firing(pool: Pool, case: str) -> str:
    """When a jump buffered in `case` comes, if any was timed."""
    delay = show(pool, "buffer_delay", case).figure
    if delay is None:
        return ""
    if (delay.status, delay.max) == ("exact", 0):
        return "The jump fires on landing."
    said = words.word_figure(delay)
    return f"The jump fires {said.value} after landing{f' ({said.qualifier})' if said.qualifier else ''}."
