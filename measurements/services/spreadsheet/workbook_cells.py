"""A workbook's numbers, dates and formulas as text, with the columns in which each cannot be trusted."""

import re
from datetime import date, time, timedelta

from openpyxl.cell.read_only import ReadOnlyCell

from measurements.services.spreadsheet.columns import COLUMNS, FIGURES, TEXT_COLUMNS
from measurements.services.spreadsheet.figures import MADE_A_DATE
from measurements.services.spreadsheet.table import SheetCell

_DATE = dict.fromkeys(
    set(COLUMNS) - {"date", "source", "explanation"},
    "the spreadsheet has made a date or a time of this. Format the cell as text, and type it again",
) | dict.fromkeys(FIGURES, MADE_A_DATE)
_NO_YEAR = {"date": "the cell shows no year, so the spreadsheet may have added its own. Type the whole date"}
_FROM_1904 = {"date": "this workbook counts its days from 1904. Format the cell as a date"}
_ERROR = dict.fromkeys(COLUMNS, "the cell shows an error. Put its formula right, or type the value")
_NO_RESULT = dict.fromkeys(
    COLUMNS, "the formula's result is not in the file. Open the workbook in a spreadsheet, and save it again"
)
_AVERAGE = dict.fromkeys(FIGURES, "the formula takes an average, and a figure never is one. Give its trials")
_AVERAGES = re.compile(
    r"(?i)\b(D?AVERAGE\w*|MEDIAN|MODE[.\w]*|\w+MEAN)\(|\bSUM\([^()]*\) */ *(COUNTA?\(|10\b)"
)
# In the other columns, #N/A says that there is nothing.
_NOT_AVAILABLE = dict.fromkeys(TEXT_COLUMNS, _ERROR["game"])


def from_formula(cell: ReadOnlyCell, formula: str, is_calculated: bool, is_from_1904: bool) -> SheetCell:
    has_empty_result = cell.data_type == "str"
    if (cell.value is None and not has_empty_result) or (cell.value == 0 and not is_calculated):
        return SheetCell(formula, _NO_RESULT)
    result = from_value(cell, is_from_1904)
    if _AVERAGES.search(formula):
        return SheetCell(result.text, {**result.faults, **_AVERAGE})
    return result


def from_value(cell: ReadOnlyCell, is_from_1904: bool) -> SheetCell:
    value: object = cell.value
    if value is None:
        return SheetCell("")
    if cell.data_type == "e":
        return SheetCell(str(value), _NOT_AVAILABLE if value == "#N/A" else _ERROR)
    if isinstance(value, bool):
        return SheetCell(str(value).upper())
    if isinstance(value, int | float):
        return SheetCell(_number(value, cell.number_format or ""), _FROM_1904 if is_from_1904 else {})
    if isinstance(value, date):
        return _date(value, cell.number_format or "")
    if isinstance(value, time | timedelta):
        return SheetCell(str(value), _DATE)
    return SheetCell(str(value).replace("_x000D_", "").strip())  # Excel's spelling of a carriage return


def _number(value: float, style: str) -> str:
    """Never rounded as the cell shows it, which would hide an average."""
    text = f"{value:.15g}"
    if (decimals := re.fullmatch(r"0\.(0+)", style)) and round(value, len(decimals[1])) == value:
        text = f"{value:.{len(decimals[1])}f}"  # version 1.10 is not version 1.1
    # A unit may be in the format alone, and 480 ms must not pass for 480 frames.
    unit = re.fullmatch(r'(?:[#0.,]+|General)((?:"[^"]*"|\\.| )+)', style)
    return text + re.sub(r'["\\]', "", unit[1]).rstrip() if unit else text


def _date(value: date, style: str) -> SheetCell:
    shown = re.sub(r'"[^"]*"|\[[^]]*]|\\.', "", style).lower()
    if "d" not in shown and value.day == 1:
        return SheetCell(f"{value:%Y-%m}", _DATE)
    return SheetCell(f"{value:%Y-%m-%d}", _DATE | _NO_YEAR if "d" in shown and "y" not in shown else _DATE)
