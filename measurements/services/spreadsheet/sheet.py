"""From a file's bytes to rows of text under known columns."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field

import charset_normalizer

from measurements.services.spreadsheet.columns import column_for, heading_of

MAX_SHEET_BYTES = 1_000_000  # bytes
MAX_ROWS = 1000
SEPARATORS = ",;\t|"
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class SheetError(ValueError):
    """The file as a whole cannot be read. The text says what to do."""


@dataclass(frozen=True)
class Sheet:
    rows: dict[int, dict[str, str]]  # by the number that a spreadsheet shows
    encoding: str = ""
    ignored: tuple[str, ...] = ()  # headings that mean nothing here
    faults: dict[int, str] = field(default_factory=dict)


def read_sheet(data: bytes, encoding: str = "") -> Sheet:
    if len(data) > MAX_SHEET_BYTES:
        raise SheetError("The file is over the limit of 1 MB. Split it into several.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SheetError("This is a workbook. In the spreadsheet, save it as CSV, and choose that file.")
    encoding = encoding or _guess_encoding(data)
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
    except (LookupError, UnicodeError) as error:
        raise SheetError(f"The file is not text in {encoding}. Save it as “CSV UTF-8”.") from error
    text = re.sub(r'(?i)\A"?sep=."?(\r\n?|\n)', "", text)
    separator = max(SEPARATORS, key=lambda separator: _header(text, separator)[1])
    at, known = _header(text, separator)
    if known < 2:
        raise SheetError(
            "No row of headings was found. One row must have “Game”, “Platform”, “Frame rate” and a figure."
        )
    records = _records(text, separator)
    header = records[at]
    columns = [column_for(heading) for heading in header]
    if twice := [column for column, count in Counter(columns).items() if column and count > 1]:
        both = " and ".join(f"“{name}”" for name in header if column_for(name) == twice[0])
        raise SheetError(f"The headings {both} mean the same. Remove or rename one.")
    if missing := [name for name in ("platform", "frame_rate") if name not in columns]:
        raise SheetError(f"Row {at + 1} has no column “{heading_of(missing[0])}”. Add it.")

    rows, faults = {}, {}
    for number, cells in enumerate(records[at + 1 :], at + 2):
        if not any(cells) or [column_for(cell) for cell in cells] == columns:
            continue
        if any(cells[len(header) :]):
            faults[number] = (
                "It has more cells than there are headings. Put quotes round a cell that is split."
            )
        rows[number] = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
    if not rows:
        raise SheetError("There is no row under the headings.")
    if len(rows) > MAX_ROWS:
        raise SheetError(f"The file has {len(rows)} rows, and the limit is {MAX_ROWS}. Split it.")
    ignored = tuple(name for name, column in zip(header, columns, strict=True) if name and not column)
    return Sheet(rows, encoding, ignored, faults)


def _header(text: str, separator: str) -> tuple[int, int]:
    """The place of the first row of headings, and how many of them are known."""
    try:
        for at, cells in enumerate(csv.reader(io.StringIO(text, None), delimiter=separator)):
            known = {column_for(cell) for cell in cells} - {None}
            if "game" in known and len(known) > 1:
                return at, len(known)
    except csv.Error:
        pass
    return 0, 0


def _records(text: str, separator: str) -> list[list[str]]:
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|\Z)', '"', text)  # padding after a quoted cell
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=True)
    records: list[list[str]] = []
    try:
        for cells in reader:
            records.append([cell.replace("\0", "").strip() for cell in cells])
    except csv.Error as error:
        raise SheetError(f"Row {len(records) + 1} has a quotation mark that is not closed.") from error
    return records


def _guess_encoding(data: bytes) -> str:
    if named := next((name for bom, name in BYTE_ORDER_MARKS if data.startswith(bom)), None):
        return named
    if data.count(0) > len(data) / 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeError:
        pass
    else:
        return "utf-8"
    if re.search(rb"[\x80-\xff]{4}", data) and (best := charset_normalizer.from_bytes(data).best()):
        return best.encoding
    # A few accents are too little for statistics, so take the usual encoding that makes words of them.
    return max(("cp1252", "mac-roman", "cp850"), key=lambda name: _sense(data.decode(name, "replace")))


def _sense(text: str) -> int:
    return len(re.findall(r"[a-z][à-öø-ÿß]|[à-öø-ÿ][a-z]|\d–\d|[a-z]’s", text)) - 9 * text.count("\ufffd")
