"""A CSV file, however it was saved, and files of other kinds."""

import io
import zipfile

import pytest

from measurements.services.spreadsheet.rows import read_rows
from measurements.services.spreadsheet.sheet import MAX_SHEET_BYTES, SheetError, read_sheet

CLEAN = (
    "Game,Platform,Frame rate,Issue,Date,Air time,Coyote\n"
    "Café Leap,Console,59.94,3,2019-03-21,29 x10,5 to 6\n"
    "Bound,Handheld,30,4,2019-06-01,18,\n"
)


def read(data):
    rows, faults = read_rows(read_sheet(data))
    assert faults == []
    return [(row.text, row.game_fps, row.issue, row.dated, row.entries) for row in rows]


def zipped(name, content=""):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def test_a_file_is_read():
    (text, rate, issue, dated, (air_time, coyote)), _ = read(CLEAN.encode())
    assert (text["game"], rate, issue, str(dated)) == ("Café Leap", 59.94, 3, "2019-03-21")
    assert (air_time.trials, coyote.min, coyote.max) == ((29,) * 10, 5, 6)


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman")),
        *(CLEAN.replace(",", separator).encode() for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r", "\n,,,,,,\n\n", ",\n")),
        CLEAN.replace("6\n", "6,\n").replace("18,", "18,,").encode(),
        CLEAN.replace(",", ";").replace("59.94", "59,94").replace(";18;", ";18,00;").encode(),
        CLEAN.replace("59.94", "5.994E+01").encode(),
        f"sep=,\nThe back catalogue; all of it,,,\n,,,\n{CLEAN}".encode(),
        CLEAN.replace("Bound", CLEAN.splitlines()[0] + "\nBound").encode(),
        CLEAN.replace("Game,Platform,Frame rate", "TITLE, platform ,FPS")
        .replace("time", "Time (frames)")
        .encode(),
        CLEAN.replace("2019-03-21", "21/03/2019").replace("2019-06-01", "01/06/2019").encode(),
        CLEAN.replace("2019-03-21", "3/21/19").replace("2019-06-01", "6/1/19").encode(),
        CLEAN.replace("2019-03-21", '"March 21, 2019"').replace("2019-06-01", "43617").encode(),
        CLEAN.replace("5 to 6", "5–6 frames").replace("29 x10", '"' + "29, " * 10 + '"').encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(CLEAN.encode())


UNREADABLE = {
    "No row of headings": b"Dear editor",
    "no column “Frame rate”": b"Game,Platform,Air time\nLeap,Console,3",
    "mean the same": b"Game,Title,Platform,FPS\na,b,c,60",
    "Row 2 has a quotation mark": b'Game,Platform,FPS\n"Leap,Console,60\nBound,PC,60',
    "no row under": b"Game,Platform,FPS\n",
    "limit is 1000": b"Game,Platform,FPS\n" + b"a,b,60\n" * 1001,
    "limit of 1 MB": b"a" * (MAX_SHEET_BYTES + 1),
    "damaged": b"PK\x03\x04rest",
    "not a workbook": zipped("word/document.xml"),
    r"\(.xls\). Open it, save it as": b"\xd0\xcf\x11\xe0" + bytes(MAX_SHEET_BYTES),
    "has a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    r"\(.ods\). Open it, save it as": zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "In Numbers, choose File, Export To": zipped("Index/Document.iwa"),
    r"\(.xlsb\)": zipped("xl/workbook.bin"),
    "is a PDF": b"%PDF-1.7",
    "a web page": b"<html><table><tr><td>Game",
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_a_file_that_cannot_be_read_says_why(words):
    with pytest.raises(SheetError, match=words):
        read_sheet(UNREADABLE[words])


def test_milliseconds_are_never_read_as_frames():
    assert read_sheet(b"Game,Platform,FPS,Air time (ms)\nLeap,PC,60,480").ignored == ("Air time (ms)",)


def test_a_column_with_no_heading_is_listed():
    assert read_sheet(b"Game,Platform,FPS,,Coyote\nLeap,PC,60,29,5").ignored == ("column D",)


@pytest.mark.parametrize("coyote", ["", "6"])
def test_an_unquoted_decimal_comma_does_not_spill_into_the_next_figure(coyote):
    data = f"Game,Platform,FPS,Air time,Coyote\nBound,PC,60,18,\nLeap,PC,60,29,5 x10,{coyote}\n"
    rows, [fault] = read_rows(read_sheet(data.encode()))
    assert [row.text["game"] for row in rows] == ["Bound"]
    assert str(fault).startswith("Row 3: It has more cells than there are headings")
