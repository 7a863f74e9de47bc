"""Find a table's headings, which may be under a title, or in two rows."""

import re
from collections import Counter
from dataclasses import dataclass

from measurements.services.spreadsheet.columns import FIGURES, column_for, heading_of
from measurements.services.spreadsheet.table import SheetError, SheetTable, known_headings

_OTHER_UNIT = re.compile(r"(?i)\b(ms|msecs?|(milli)?seconds?|secs?)\b")


@dataclass(frozen=True)
class Headings:
    row: int  # the last that they take
    texts: dict[int, str]  # by place

    @property
    def columns(self) -> dict[int, str]:
        return {place: column for place, text in self.texts.items() if (column := column_for(text))}

    def check(self, of_sheet: str) -> None:
        counts = Counter(self.columns.values())
        if twice := [column for column, count in counts.items() if count > 1]:
            both = " and ".join(f"“{text}”" for text in self.texts.values() if column_for(text) == twice[0])
            raise SheetError(f"The headings {both}{of_sheet} mean the same. Remove or rename one.")
        if missing := [column for column in ("platform", "frame_rate") if column not in counts]:
            raise SheetError(f"Row {self.row}{of_sheet} has no column “{heading_of(missing[0])}”. Add it.")


def find_headings(table: SheetTable) -> Headings | None:
    rows = (row for row in table.cells if known_headings(list(_texts(table, row).values())))
    if (first := next(rows, None)) is None:
        return None
    game = next(place for place, text in _texts(table, first).items() if column_for(text) == "game")
    is_two_rows = any(
        game in merge.places and merge.rows == range(first, first + 2) for merge in table.merges
    )
    last = first + is_two_rows
    upper, lower = _texts(table, last - 1), _texts(table, last)
    groups = upper.copy() if is_two_rows else {}
    for merge in table.merges:
        if merge.rows.start == last - 1 and merge.places.start in upper:
            groups |= {place: upper[merge.places.start] for place in lower if place in merge.places}
    places = sorted({*lower, *groups})
    return Headings(last, {place: _joined(groups.get(place, ""), lower.get(place, "")) for place in places})


def _texts(table: SheetTable, row: int) -> dict[int, str]:
    return {place: cell.text for place, cell in table.cells.get(row, {}).items()}


def _joined(group: str, own: str) -> str:
    """Coyote over Slow is one heading. Jump over Air time is only a group's name."""
    both = f"{group} {own}".strip()
    if column_for(both) or (column_for(own) in FIGURES and _OTHER_UNIT.search(group)):
        return both
    return own if own and (column_for(own) or not column_for(group)) else both
