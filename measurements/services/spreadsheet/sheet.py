"""From a file's bytes to rows of text under known columns."""

from dataclasses import dataclass, field, replace

from openpyxl.utils import get_column_letter

from measurements.services.spreadsheet import file_kinds, text_file, workbook
from measurements.services.spreadsheet.columns import FIGURES, column_for
from measurements.services.spreadsheet.headings import Headings, find_headings
from measurements.services.spreadsheet.table import SheetCell, SheetError, SheetTable

__all__ = ["MAX_ROWS", "MAX_SHEET_BYTES", "Sheet", "SheetError", "read_sheet"]

MAX_SHEET_BYTES = 1_000_000  # bytes
MAX_ROWS = 1000
_MERGED = dict.fromkeys(FIGURES, "this cell is merged with others. Unmerge it, and give each its own figure")


@dataclass(frozen=True)
class Sheet:
    """Rows have the numbers that a spreadsheet shows. Those of later sheets count on from the first's."""

    rows: dict[int, dict[str, str]]
    encoding: str = ""  # "xlsx" for a workbook
    ignored: tuple[str, ...] = ()  # headings that mean nothing here
    faults: dict[int, str] = field(default_factory=dict)
    cell_faults: dict[int, dict[str, str]] = field(default_factory=dict)  # by row, and then by column
    # Where several sheets were read: each row's sheet, and its number there.
    origins: dict[int, tuple[str, int]] = field(default_factory=dict)
    unread: tuple[str, ...] = ()  # the names of sheets that are hidden, or hold no catalogue


def read_sheet(data: bytes, encoding: str = "") -> Sheet:
    file_kinds.refuse_other_kinds(data)
    if len(data) > MAX_SHEET_BYTES:
        raise SheetError("The file is over the limit of 1 MB. Split it into several.")
    if data.startswith(file_kinds.ZIP):
        encoding, tables = "xlsx", workbook.read_workbook(data)
    else:
        encoding = encoding or text_file.guess_encoding(data)
        tables = [text_file.read_text(data, encoding)]

    headed = [(table, headings) for table in tables if (headings := find_headings(table))]
    if not headed:
        raise SheetError(
            "No row of headings was found. One row must have “Game”, “Platform”, “Frame rate” and a figure."
        )
    # A list of games with no figures may be kept beside the catalogue.
    headed = [pair for pair in headed if FIGURES.keys() & pair[1].columns.values()] or headed[:1]
    read = {table.name for table, _ in headed}
    sheet = Sheet({}, encoding, unread=tuple(table.name for table in tables if table.name not in read))
    ignored: list[str] = []
    for table, headings in headed:
        headings.check(f" of the sheet “{table.name}”" if len(tables) > 1 else "")
        ignored += _add_rows(sheet, table, headings, is_one_of_several=len(headed) > 1)
    if not sheet.rows:
        raise SheetError("There is no row under the headings.")
    if len(sheet.rows) > MAX_ROWS:
        raise SheetError(f"The file has {len(sheet.rows)} rows, and the limit is {MAX_ROWS}. Split it.")
    return replace(sheet, ignored=tuple(dict.fromkeys(ignored)))


def _add_rows(sheet: Sheet, table: SheetTable, headings: Headings, *, is_one_of_several: bool) -> list[str]:
    """Returns the headings that were ignored."""
    columns, before = headings.columns, max(sheet.rows, default=0)
    body = {
        number: dict(cells)
        for number, cells in table.cells.items()
        if number > headings.row and not _repeats(cells, columns)
    }
    if len(body) <= 2 * MAX_ROWS:  # a longer table is refused, and merges could take long
        _spread_merges(table, body, columns)
    split = _split_rows(table, headings, body)
    for number, cells in body.items():
        known = {columns[place]: cell for place, cell in cells.items() if place in columns}
        key = before + number
        sheet.rows[key] = dict.fromkeys(columns.values(), "") | {name: c.text for name, c in known.items()}
        if faults := {name: cell.faults[name] for name, cell in known.items() if name in cell.faults}:
            sheet.cell_faults[key] = faults
        if number in split:
            sheet.faults[key] = (
                "It has more cells than there are headings. Put quotes round a cell that is split."
            )
        if is_one_of_several:
            sheet.origins[key] = (table.name, number)
    headless = {place for number in body.keys() - split for place in body[number]} - headings.texts.keys()
    return [
        *(text for place, text in headings.texts.items() if place not in columns),
        *(f"column {get_column_letter(place)}" for place in sorted(headless) if place <= 16384),
    ]


def _repeats(cells: dict[int, SheetCell], columns: dict[int, str]) -> bool:
    return all(place in cells and column_for(cells[place].text) == name for place, name in columns.items())


def _spread_merges(table: SheetTable, body: dict[int, dict[int, SheetCell]], columns: dict[int, str]) -> None:
    """A game's name may stand for several rows. A figure may not, since its trials would count twice."""
    for merge in table.merges:
        top, left = merge.rows.start, merge.places.start
        if not (cell := body.get(top, {}).get(left)):
            continue
        covered = [column for place, column in columns.items() if place in merge.places]
        if len(body[top]) == 1 and "game" in covered and len(covered) > 1:
            del body[top]  # a title between the rows
            continue
        rows = [number for number in body if number in merge.rows] if len(merge.rows) > 1 else [top]
        if len(rows) > 1 or len(covered) > 1:
            cell = SheetCell(cell.text, {**cell.faults, **_MERGED})
        for number in rows:
            # Some programs keep the values that a merge hides. Nobody can see those, so they are not read.
            shown = {place: other for place, other in body[number].items() if place not in merge.places}
            body[number] = shown | {left: cell}


def _split_rows(table: SheetTable, headings: Headings, body: dict[int, dict[int, SheetCell]]) -> set[int]:
    """An unquoted 29,5 pushes the rest of its row along, and what falls off the end may be an empty cell."""
    if not table.widths:
        return set()
    width = table.widths[headings.row]
    all_alike = len(body) > 1 and len({table.widths[number] for number in body}) == 1
    return {
        number
        for number, cells in body.items()
        if max(cells) > width or (table.widths[number] > width and not all_alike)
    }
