"""From the bytes of an .xlsx file to a table for each of its sheets."""

import io
import warnings
import zipfile
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet._reader import WorkSheetParser

from measurements.services.spreadsheet import workbook_cells
from measurements.services.spreadsheet.file_kinds import SAVE_AS
from measurements.services.spreadsheet.table import Merge, SheetCell, SheetError, SheetTable

MAX_UNPACKED_BYTES = 10_000_000
MAX_SHEETS = 100


def read_workbook(data: bytes) -> list[SheetTable]:
    """A hidden sheet comes back empty, so that it is named among those that were not read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a part's stated size, so the sum can be trusted.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SheetError(
                    f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                    "Copy the catalogue's cells into a new workbook, or save it as CSV."
                )
            # Programs that cannot calculate store 0 for each formula, and ask Excel to do it on opening.
            is_calculated = not any(
                b'fullCalcOnLoad="1"' in archive.read(name)
                for name in archive.namelist()
                if name.endswith("workbook.xml")
            )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # of styles and drawings that it drops
            book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            if len(book.worksheets) > MAX_SHEETS:
                raise SheetError(f"The workbook has more than {MAX_SHEETS} sheets. Split it into several.")
            tables = [
                _table(sheet, is_calculated)
                if sheet.sheet_state == "visible"
                else SheetTable({}, sheet.title)
                for sheet in book.worksheets
            ]
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise SheetError(
            f"This file is damaged, or is not a workbook. Open it in a spreadsheet, {SAVE_AS}"
        ) from error
    if not tables:
        raise SheetError(f"No sheet was found. If this is a “Strict Open XML” file, open it, {SAVE_AS}")
    return tables


def _table(sheet: Any, is_calculated: bool) -> SheetTable:
    stored, merges = _parse(sheet, values=True)
    formulas = {
        (cell.row, cell.column): str(getattr(cell.value, "text", cell.value))  # an array formula has `text`
        for cell in _parse(sheet, values=False)[0]
        if cell.data_type == "f"
    }
    is_from_1904 = sheet.parent.epoch == CALENDAR_MAC_1904
    cells: dict[int, dict[int, SheetCell]] = {}
    for cell in stored:
        if formula := formulas.get((cell.row, cell.column)):
            found = workbook_cells.from_formula(cell, formula, is_calculated, is_from_1904)
        else:
            found = workbook_cells.from_value(cell, is_from_1904)
        if found.text:
            cells.setdefault(cell.row, {})[cell.column] = found
    return SheetTable(dict(sorted(cells.items())), sheet.title, merges)


def _parse(sheet: Any, *, values: bool) -> tuple[list[ReadOnlyCell], tuple[Merge, ...]]:
    """openpyxl's own loops make an object for every empty or merged cell, which can be billions."""
    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, values, book.epoch, book._date_formats, book._timedelta_formats
        )
        cells = [ReadOnlyCell(sheet, **cell) for _, row in parser.parse() for cell in row]
    merged: Any = parser.merged_cells
    return cells, tuple(
        Merge(range(each.min_row, each.max_row + 1), range(each.min_col, each.max_col + 1))
        for each in (merged.mergeCell if merged else ())
    )
