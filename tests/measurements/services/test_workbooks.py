"""Workbooks, written by another library than the one that reads them."""

import io
import zipfile
from datetime import date, time

import pytest
import xlsxwriter

from measurements.services.spreadsheet import workbook
from measurements.services.spreadsheet.rows import read_rows
from measurements.services.spreadsheet.sheet import SheetError, read_sheet

HEADINGS = ["Game", "Platform", "Frame rate", "Air time", "Coyote", "Date", "Version"]
LEAP = ["Leap", "Console", 59.94, 29]


class Book:
    def __init__(self, **options):
        self.file = io.BytesIO()
        self.book = xlsxwriter.Workbook(self.file, {"in_memory": True, **options})
        self.book.calc_on_load = False  # as when Excel has saved it

    def sheet(self, *rows, name=None):
        sheet = self.book.add_worksheet(name)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        return sheet

    def style(self, number_format="General"):
        return self.book.add_format({"num_format": number_format})

    def saved(self):
        self.book.close()
        return self.file.getvalue()

    def rows(self):
        rows, faults = read_rows(read_sheet(self.saved()))
        assert faults == []
        return rows

    def faults(self):
        return [str(fault) for fault in read_rows(read_sheet(self.saved()))[1]]


def with_cell(place, value, number_format="General", **options):
    book = Book(**options)
    book.sheet(HEADINGS, LEAP).write(place, value, book.style(number_format))
    return book


def test_a_workbook_reads_as_its_csv_file_does():
    book = Book()
    sheet = book.sheet(
        [], [], HEADINGS, ["Café Leap", "Console", 59.94, "29 x10", 5], [], [1942, "PC", 60, 18]
    )
    sheet.merge_range("A1:G1", "The back catalogue", book.style())
    sheet.write("F4", date(2019, 3, 21), book.style(14))
    sheet.write("G4", 1.1, book.style("0.00"))
    text = f"Title\n\n{','.join(HEADINGS)}\nCafé Leap,Console,59.94,29 x10,5,2019-03-21,1.10\n\n1942,PC,60,18"
    rows = book.rows()
    assert (rows, []) == read_rows(read_sheet(text.encode()))
    assert [row.place for row in rows] == ["4", "6"]


@pytest.mark.parametrize("date_1904", [False, True])
@pytest.mark.parametrize(
    ("style", "is_month"),
    [
        (14, False),
        ("dd.mm.yyyy", False),
        (17, True),
        ("[$-de-DE]mmmm\\ yyyy;@", True),
        ('mmmm "de" yy', True),
    ],
)
def test_a_date_that_shows_no_day_is_a_month(style, is_month, date_1904):
    [row] = with_cell("F2", date(2019, 2, 1), style, date_1904=date_1904).rows()
    assert (row.dated, row.is_month) == (date(2019, 2, 1), is_month)


@pytest.mark.parametrize(
    ("place", "value", "style", "words"),
    [
        (
            "E2",
            date(2019, 5, 6),
            16,
            "Coyote: “2019-05-06”: the spreadsheet has made a date of this, as it does",
        ),
        ("E2", date(2030, 12, 1), 17, "Write “5 to 6”"),
        ("E2", time(5, 6), 20, "Write “5 to 6”"),
        ("G2", date(2019, 2, 1), 16, "Version: “2019-02-01”: the spreadsheet has made a date"),
        ("F2", date(2026, 3, 19), 16, "shows no year"),
        ("D2", 29.4, "0", "“29.4”: a figure is whole game frames"),
        ("D2", 480, '0" ms"', "“480 ms”: write game frames"),
        ("D2", True, "General", "“TRUE”: write game frames"),
    ],
)
def test_what_a_spreadsheet_changed_or_hides_is_refused(place, value, style, words):
    [fault] = with_cell(place, value, style).faults()
    assert words in fault


def test_a_bare_number_is_no_date_where_days_count_from_1904():
    [fault] = with_cell("F2", 42083, date_1904=True).faults()
    assert "from 1904" in fault


def with_formula(formula, result):
    book = Book()
    book.sheet(HEADINGS, LEAP).write_formula("E2", formula, None, result)
    return book


@pytest.mark.parametrize(("result", "coyote"), [(6, [6]), (0, [0]), (5.999999999999999, [6]), ("#N/A", [])])
def test_a_formula_gives_its_stored_result(result, coyote):
    [row] = with_formula("=D2-23", result).rows()
    assert [entry.min for entry in row.entries[1:]] == coyote


@pytest.mark.parametrize(
    ("formula", "result", "words"),
    [
        ("=ROUND(AVERAGE(H2:Q2),0)", 6, "takes an average"),
        ('=MEDIAN(H2:Q2)&" x10"', "6 x10", "takes an average"),
        ("=SUM(H2:Q2)/10", 6, "takes an average"),
        ("=D2/0", "#DIV/0!", "shows an error"),
        ("=D2-23", "", "result is not in the file"),
    ],
)
def test_a_formula_that_gives_no_count_is_refused(formula, result, words):
    [fault] = with_formula(formula, result).faults()
    assert words in fault


def test_a_formula_that_was_never_worked_out_is_not_zero():
    book = with_formula("=D2-23", 0)
    book.book.calc_on_load = True
    [fault] = book.faults()
    assert "result is not in the file" in fault


def test_every_sheet_of_the_catalogue_is_read_and_the_others_are_named():
    book = Book()
    book.sheet(["Ask before editing"], name="Notes")
    book.sheet(HEADINGS, LEAP, name="2019")
    book.sheet(
        ["FPS", "Game", "System", "Buffer"], [60, "Bound", "PC", 4], [60, "Hop", "PC", 4.5], name="2020"
    )
    book.sheet(["Game", "Issue"], ["Vault", 9], name="To do")
    book.sheet(HEADINGS, LEAP, name="Old").hide()
    sheet = read_sheet(book.saved())
    (leap, bound), [fault] = read_rows(sheet)
    assert (leap.text["game"], bound.text["game"], bound.entries[0].figure) == ("Leap", "Bound", "buffer")
    assert leap.number != bound.number
    assert (leap.place, bound.place) == ("2 of the sheet “2019”", "2 of the sheet “2020”")
    assert str(fault).startswith("Row 3 of the sheet “2020”, Buffer:")
    assert sheet.unread == ("Notes", "To do", "Old")


def test_a_sheet_of_figures_is_never_passed_over():
    book = Book()
    book.sheet(HEADINGS, LEAP)
    book.sheet(["Game", "Platform", "Buffer"], ["Bound", "PC", 4], name="2020")
    with pytest.raises(SheetError, match="Row 1 of the sheet “2020” has no column “Frame rate”"):
        book.rows()


def test_a_merged_name_stands_for_each_of_its_rows():
    book = Book()
    sheet = book.sheet(HEADINGS, [], LEAP, ["", "PC", 60, 30])
    sheet.merge_range("A2:G2", "The early years", book.style())
    sheet.merge_range("A3:A4", "Leap", book.style())
    assert [(row.text["game"], row.entries[0].min) for row in book.rows()] == [("Leap", 29), ("Leap", 30)]


@pytest.mark.parametrize(("cells", "rows"), [("D2:D3", 2), ("D2:E2", 1)])
def test_a_merged_figure_is_refused(cells, rows):
    book = Book()
    book.sheet(HEADINGS, LEAP, ["Leap", "PC", 60, 30]).merge_range(cells, "29 x10", book.style())
    assert ["merged with others" in fault for fault in book.faults()] == [True] * rows


@pytest.mark.parametrize("are_merged_down", [False, True])
def test_headings_in_two_rows(are_merged_down):
    book = Book()
    lower = [*HEADINGS[:3], "Slow", "Fast", "Air time", "Apex hold", "Anticipation", "Input to rise"]
    sheet = book.sheet([], lower, [*LEAP[:3], 4, 6, 29, 2, 33, 80])
    for cells, heading in {"D1:E1": "Coyote", "F1:G1": "The jump", "H1:I1": "Times in ms"}.items():
        sheet.merge_range(cells, heading, book.style())
    for place, heading in enumerate(HEADINGS[:3] * are_merged_down):
        sheet.merge_range(0, place, 1, place, heading, book.style())
    found = read_sheet(book.saved())
    [row], _ = read_rows(found)
    assert {(entry.figure, entry.part, entry.min) for entry in row.entries} == {
        ("coyote", "slow", 4),
        ("coyote", "fast", 6),
        ("air_time", "", 29),
        ("apex_hold", "", 2),
    }
    assert found.ignored == ("Times in ms Anticipation", "Times in ms Input to rise")


def with_sheet_changed(old, new):
    book = Book()
    book.sheet(HEADINGS, LEAP)
    with (
        zipfile.ZipFile(io.BytesIO(book.saved())) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            changed.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_a_workbook_that_unpacks_past_the_limit_is_not_opened(monkeypatch):
    data = with_sheet_changed(b"</sheetData>", b" " * workbook.MAX_UNPACKED_BYTES + b"</sheetData>")
    monkeypatch.delattr(workbook, "load_workbook")
    with pytest.raises(SheetError, match="unpacks to more than the limit of 10 MB"):
        read_sheet(data)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'<dimension ref="A1:G2"/>', b'<dimension ref="A1"/>'),
        (b"</sheetData>", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A3:XFD1048576"/></mergeCells>'),
        (b"</row></sheetData>", b'<c r="E2" t="str"><f>""</f><v></v></c></row></sheetData>'),
    ],
)
def test_empty_cells_and_a_sheets_stated_size_do_not_matter(old, new):
    [row], faults = read_rows(read_sheet(with_sheet_changed(old, new)))
    assert (faults, [entry.min for entry in row.entries]) == ([], [29])


def test_a_damaged_sheet_is_refused():
    with pytest.raises(SheetError, match="damaged"):
        read_sheet(with_sheet_changed(b"</sheetData>", b""))
