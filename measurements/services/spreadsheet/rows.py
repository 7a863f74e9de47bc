"""From a row's text to a configuration and its figures."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TypeVar

from measurements.services.spreadsheet import cells, dates, figures
from measurements.services.spreadsheet.cells import Counted
from measurements.services.spreadsheet.columns import FIGURES, TEXT_COLUMNS, heading_of
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import EnteredFigure

Value = TypeVar("Value")


@dataclass(frozen=True)
class RowFault:
    row: int
    column: str  # empty for the row as a whole
    message: str
    sheet: str = ""  # named only where several were read

    @property
    def place(self) -> str:
        return f"{self.row} of the sheet “{self.sheet}”" if self.sheet else str(self.row)

    @property
    def heading(self) -> str:
        return heading_of(self.column)

    def __str__(self) -> str:
        column = self.column and f", {self.heading}"
        return f"Row {self.place}{column}: {self.message}"


@dataclass(frozen=True)
class Row:
    number: int  # no two of a file are the same. People are shown `place`
    text: Mapping[str, str]
    game_fps: float
    issue: int | None
    dated: date | None
    entries: tuple[EnteredFigure, ...]
    counted: Counted = ""  # empty where the row does not say
    is_month: bool = False  # the date named only a month, and `dated` is its first day
    origin: tuple[str, int] | None = None  # where several sheets were read: this row's, and its number there

    @property
    def place(self) -> str:
        """What follows the word “row” in a message."""
        return self.fault("", "").place

    def fault(self, column: str, message: str) -> RowFault:
        sheet, number = self.origin or ("", self.number)
        return RowFault(number, column, message, sheet)


def read_rows(sheet: Sheet, day_first: bool | None = None) -> tuple[list[Row], list[RowFault]]:
    """The rows that are sound, and every fault of the others."""
    date_cells = [row.get("date", "") for row in sheet.rows.values()]
    if day_first is None:
        day_first = dates.day_comes_first(date_cells)
    languages = dates.languages_of(date_cells)
    rows, faults = [], []
    for number in sheet.rows:
        row, problems = _read_row(sheet, number, day_first, languages)
        if number in sheet.faults:
            problems = {"": sheet.faults[number]}
        rows += [] if problems else [row]
        faults += [row.fault(column, message) for column, message in problems.items()]
    return rows, faults


def _read_row(
    sheet: Sheet, number: int, day_first: bool | None, languages: frozenset[str]
) -> tuple[Row, dict[str, str]]:
    texts: Mapping[str, str] = defaultdict(str, sheet.rows[number])
    problems = {}

    def refuse(column: str, reason: str) -> None:
        problems[column] = f"“{texts[column][:60]}”: {reason}{'' if reason.endswith('?') else '.'}"

    def read(column: str, reader: Callable[[str], Value]) -> Value | None:
        try:
            return reader(texts[column]) if cells.plain(texts[column]) and column not in problems else None
        except ValueError as error:
            refuse(column, str(error))
            return None

    for column, reason in sheet.cell_faults.get(number, {}).items():
        refuse(column, reason)
    text = {column: " ".join(texts[column].split()) for column in TEXT_COLUMNS}
    for column in ("game", "platform", "frame_rate"):
        if not (text[column] if column in text else cells.plain(texts[column])):
            problems[column] = "This is needed."
    for column, longest in TEXT_COLUMNS.items():
        if len(text[column]) > longest:
            problems[column] = f"This is over {longest} characters."
    game_fps, issue = read("frame_rate", cells.read_rate), read("issue", cells.read_issue)
    dated = read("date", partial(dates.read_date, day_first=day_first, languages=languages))
    is_month = dated is not None and dates.is_month(texts["date"], languages)
    counted: Counted = ""
    try:
        counted = cells.read_counted(texts["counted"])
    except ValueError as error:
        refuse("counted", str(error))
    entries = {}
    for column, (figure, part) in FIGURES.items():
        blank = EnteredFigure(figure, part, source=text["source"], dated=dated)
        if entry := read(column, partial(figures.read_figure, entry=blank)):
            entries[column] = entry

    if not (entries or problems.keys() & FIGURES.keys()):
        problems[""] = "There is no figure."
    if "coyote" in entries and any(column.startswith("coyote_") for column in entries):
        problems["coyote"] = "Give one window, or one for each speed, but not both."
    found, origin = tuple(entries.values()), sheet.origins.get(number)
    return Row(number, text, game_fps or 0, issue, dated, found, counted, is_month, origin), problems
