"""Dates in any spelling. One that can be read two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

from measurements.services.spreadsheet.cells import plain

SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEAR_LAST = re.compile(r"([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?\2 ?[0-9]{2,4}\b")


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What the dates that can be read only one way say about the rest."""
    pairs = [(int(found[1]), int(found[3])) for cell in cells if (found := _YEAR_LAST.search(plain(cell)))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_date(cell: str, day_first: bool | None) -> date:
    """A month with no day is its first."""
    text = re.sub(r"[年月]", "-", plain(cell)).rstrip("日-")
    if found := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", text):
        return SPREADSHEET_EPOCH + timedelta(int(found[1]))
    found = None if re.match(r"[0-9]{4}", text) else _YEAR_LAST.search(text)
    if found and day_first is None:
        first, second = int(found[1]), int(found[3])
        if found[2] != "." and first != second and max(first, second) <= 12:
            raise ValueError("the day could be either number. Say how the file orders its dates")
        day_first = found[2] == "." or first > 12
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(found and day_first), ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 1))
        )
    except (ValueError, OverflowError) as error:
        raise ValueError("that is not a date. Write it like 2019-03-21") from error
    if one != other:
        raise ValueError("give at least the month and the whole year")
    return one
