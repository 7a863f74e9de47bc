"""From a row's text to a configuration and its figures."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TypeVar

from measurements.services.spreadsheet import cells, dates
from measurements.services.spreadsheet.columns import FIGURES, TEXT_COLUMNS, heading_of
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import EnteredFigure

Value = TypeVar("Value")


@dataclass(frozen=True)
class RowFault:
    row: int
    column: str  # empty for the row as a whole
    message: str

    @property
    def heading(self) -> str:
        return heading_of(self.column)

    def __str__(self) -> str:
        column = self.column and f", {self.heading}"
        return f"Row {self.row}{column}: {self.message}"


@dataclass(frozen=True)
class Row:
    number: int
    text: Mapping[str, str]
    game_fps: float
    issue: int | None
    dated: date | None
    entries: tuple[EnteredFigure, ...]


def read_rows(sheet: Sheet, day_first: bool | None = None) -> tuple[list[Row], list[RowFault]]:
    """The rows that are sound, and every fault of the others."""
    if day_first is None:
        day_first = dates.day_comes_first(row.get("date", "") for row in sheet.rows.values())
    rows, faults = [], [RowFault(number, "", message) for number, message in sheet.faults.items()]
    for number, texts in sheet.rows.items():
        if number not in sheet.faults:
            row, problems = _read_row(number, defaultdict(str, texts), day_first)
            rows += [] if problems else [row]
            faults += [RowFault(number, column, message) for column, message in problems.items()]
    return rows, faults


def _read_row(number: int, texts: Mapping[str, str], day_first: bool | None) -> tuple[Row, dict[str, str]]:
    problems = {}

    def read(column: str, reader: Callable[[str], Value]) -> Value | None:
        try:
            return reader(texts[column]) if cells.plain(texts[column]) else None
        except ValueError as error:
            problems[column] = f"“{texts[column][:60]}”: {error}{'' if str(error).endswith('?') else '.'}"
            return None

    text = {column: " ".join(texts[column].split()) for column in TEXT_COLUMNS}
    for column in ("game", "platform", "frame_rate"):
        if not (text[column] if column in text else cells.plain(texts[column])):
            problems[column] = "This is needed."
    for column, longest in TEXT_COLUMNS.items():
        if len(text[column]) > longest:
            problems[column] = f"This is over {longest} characters."
    game_fps, issue = read("frame_rate", cells.read_rate), read("issue", cells.read_issue)
    dated = read("date", partial(dates.read_date, day_first=day_first))
    entries = {}
    for column, (figure, part) in FIGURES.items():
        blank = EnteredFigure(figure, part, source=text["source"], dated=dated)
        if entry := read(column, partial(cells.read_figure, entry=blank)):
            entries[column] = entry

    if not (entries or problems.keys() & FIGURES.keys()):
        problems[""] = "There is no figure."
    if "coyote" in entries and any(column.startswith("coyote_") for column in entries):
        problems["coyote"] = "Give one window, or one for each speed, but not both."
    if "buffer" not in entries and any(entry.discarded for entry in entries.values()):
        problems.setdefault("buffer", "A case is discarded only against a buffer with no direction held.")
    return Row(number, text, game_fps or 0, issue, dated, tuple(entries.values())), problems
