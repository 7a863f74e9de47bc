"""Figures, dates and other cells as people and spreadsheets write them."""

from datetime import date

import pytest
from babel.dates import format_date, format_skeleton

from measurements.services.spreadsheet.months import LANGUAGES
from measurements.services.spreadsheet.rows import read_rows
from measurements.services.spreadsheet.sheet import Sheet, read_sheet

ROW = {"game": "Leap", "platform": "Console", "frame_rate": "60", "air_time": "29"}


def row_of(**cells):
    rows, faults = read_rows(Sheet({2: ROW | cells}))
    assert faults == []
    return rows[0]


def fault_of(**cells):
    rows, [fault] = read_rows(Sheet({2: ROW | cells}))
    assert (rows, [fault.column]) == ([], [*cells])
    return fault.message


@pytest.mark.parametrize(
    ("cell", "trials"),
    [
        *(
            (cell, (29,) * 10)
            for cell in ("29 x10", "29x10", "29 × 10", "29.0 x10", "29 frames x10", "29f*10")
        ),
        (",".join(["29"] * 10), (29,) * 10),
        ("10 x12", (10,) * 12),
        ("10x10", (10,) * 10),
        ("29, 30", (29, 30)),
        ("29;30", (29, 30)),
        ("9,10,9", (9, 10, 9)),
        ("29 x2,30", (29, 29, 30)),
    ],
)
def test_trials(cell, trials):
    assert row_of(air_time=cell).entries[0].trials == trials


@pytest.mark.parametrize(
    "cell",
    [
        *("29,5", "29.5", ",5", "29,5 x10", "29.5 x10", "29,5x10", "29，5 x10", "29,5 frames", "1,0 x10"),
        *("29,5 29,5", "29,5; 30", "29 x9, 29,5", "29 x9,29,5", "29,5,29,5", "5,5,5 x10", "28,5 to 30"),
    ],
)
def test_a_decimal_is_an_average_wherever_it_stands(cell):
    assert "never an average" in fault_of(air_time=cell)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("29,30", "put a space after it"),
        *((cell, "either number could be") for cell in ("10 x 29", "10x 29", "10×6", "5 x 29", "12x29")),
        *(
            (cell, "made a date")
            for cell in ("06-May", "05. Jun", "5 juin", "05.06.2019", "5/6/2019", "43621")
        ),
        *((cell, "write game frames") for cell in ("29¹", "29² x10", "1 000", "480 ms", "29 x0", "~29")),
        ("30 to 28", "smaller bound first"),
        ("29 x201", "over 200 trials"),
    ],
)
def test_a_figure_that_could_be_misread_is_refused(cell, words):
    assert words in fault_of(air_time=cell)


@pytest.mark.parametrize(
    "cell",
    [
        *("1.6.2019", "1 Jun 2019", "2019/06/01", "2019-06-01T10:00:00Z", "43617", "20190601", "01-Jun-19"),
        *("June 1st, 2019", "Sat, 1 Jun 2019", "Samstag, 1. Juni 2019", "01. Jun 19", "1er juin 2019"),
        *("sábado, 1 de junio de 2019", "1 июня 2019 г.", "2019. jún. 1.", "2019年6月1日", "2019년 6월 1일"),
        *("2019. 6. 1.", "1. 6. 2019", "01.06.2019 10:30"),
    ],
)
def test_days(cell):
    row = row_of(date=cell)
    assert (row.dated, row.is_month, row.entries[0].dated) == (date(2019, 6, 1), False, date(2019, 6, 1))


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "Mrz 19",
            "Mär 19",
            "März 2019",
            "MARZ 2019",
            "Mar-19",
            "March 2019",
            "Mar '19",
            "mars-19",
            "mrt/19",
        ),
        *(
            "03.2019",
            "3/2019",
            "3,2019",
            "2019-03",
            "2019/3",
            "2019年3月",
            "marzo de 2019",
            "III.19",
            "2019 Mar",
        ),
    ],
)
def test_months(cell):
    row = row_of(date=cell)
    assert (row.dated, row.is_month) == (date(2019, 3, 1), True)


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"eu", "lt", "lv"}))  # these decline the year
def test_a_year_of_dates_in_each_language(language):
    firsts = [date(2019, month, 1) for month in range(1, 13)]
    days = [first.replace(day=21) for first in firsts]
    cells = [
        *(format_skeleton("yMMMM", first, locale=language) for first in firsts),
        *(format_date(first, "LLL-yy", locale=language) for first in firsts),
        *(format_date(day, "long", locale=language) for day in days),
    ]
    rows, faults = read_rows(Sheet({number: ROW | {"date": cell} for number, cell in enumerate(cells)}))
    assert faults == []
    assert [row.dated for row in rows] == firsts + firsts + days
    assert [row.is_month for row in rows] == [True] * 24 + [False] * 12


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("01/02/2019", "could be either number"),
        ("March 19", "the day or the year"),
        ("lip 19", "more than one month"),
        ("jui 2019", "more than one month"),
        *((cell, "the whole year") for cell in ("2019", "19-Mar", "21. Mai", "03/19")),
        *(
            (cell, "not a date")
            for cell in ("Spring 2019", "13.2019", "2019.1", "3.202", "201903", "31.2.2019")
        ),
    ],
)
def test_a_date_is_never_guessed(cell, words):
    assert words in fault_of(date=cell)


@pytest.mark.parametrize(
    ("counted", "cells"),
    [
        ("", ["", " ", "-", "n/a"]),
        ("by_hand", ["by hand", "Hand", "by_hand", "hand-counted", "Button to picture", "not corrected"]),
        ("corrected", ["corrected", "Corrected for delay.", "delay-corrected"]),
        ("not_stated", ["not stated", "not_stated", "Unknown", "?"]),
    ],
)
def test_how_it_was_counted(counted, cells):
    assert {row_of(counted=cell).counted for cell in cells} == {counted}


@pytest.mark.parametrize("cell", ["yes", "corrected by hand"])
def test_another_way_of_counting_is_told_the_choices(cell):
    assert "“by hand”, “corrected” or “not stated”" in fault_of(counted=cell)


def test_counted_is_a_column():
    [row], _ = read_rows(read_sheet(b"Game,Platform,FPS,Buffer,Counted\nLeap,PC,60,10,by hand"))
    assert (row.counted, row.is_month) == ("by_hand", False)
