"""Cells in their places, whatever kind of file they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from measurements.services.spreadsheet.columns import column_for


class SheetError(ValueError):
    """The file as a whole cannot be read. The text says what to do."""


@dataclass(frozen=True)
class SheetCell:
    text: str
    faults: Mapping[str, str] = field(default_factory=dict)  # why it cannot be trusted, by column


@dataclass(frozen=True)
class Merge:
    rows: range
    places: range


@dataclass(frozen=True)
class SheetTable:
    """Rows, and places in a row, count from 1. Empty cells and empty rows are left out."""

    cells: dict[int, dict[int, SheetCell]]
    name: str = ""
    merges: tuple[Merge, ...] = ()  # only the first cell of each is in `cells`
    widths: dict[int, int] = field(default_factory=dict)  # of a text file's rows, with their empty cells


def known_headings(texts: list[str]) -> int:
    """How many columns a row names, or 0 if it is not a row of headings."""
    known = {column_for(text) for text in texts} - {None}
    return len(known) if "game" in known and len(known) > 1 else 0
