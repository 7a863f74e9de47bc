"""From the bytes of a CSV file, or any like it, to a table."""

import codecs
import csv
import io
import re

import charset_normalizer

from measurements.services.spreadsheet.table import SheetCell, SheetError, SheetTable, known_headings

SEPARATORS = ",;\t|"
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(data: bytes, encoding: str) -> SheetTable:
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
    except (LookupError, UnicodeError) as error:
        raise SheetError(f"The file is not text in {encoding}. Save it as “CSV UTF-8”.") from error
    text = re.sub(r'(?i)\A"?sep=."?(\r\n?|\n)', "", text)
    separator = max(SEPARATORS, key=lambda separator: _headings_with(separator, text))
    if not _headings_with(separator, text):
        return SheetTable({})
    records = {number: record for number, record in enumerate(_records(text, separator), 1) if any(record)}
    return SheetTable(
        {
            number: {place: SheetCell(cell) for place, cell in enumerate(record, 1) if cell}
            for number, record in records.items()
        },
        widths={number: len(record) for number, record in records.items()},
    )


def _headings_with(separator: str, text: str) -> int:
    try:
        rows = csv.reader(io.StringIO(text, None), delimiter=separator)
        return next(filter(None, map(known_headings, rows)), 0)
    except csv.Error:
        return 0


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


def guess_encoding(data: bytes) -> str:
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
