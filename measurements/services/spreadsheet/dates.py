"""Dates in any spelling. One that can be read two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

from measurements.services.spreadsheet import months
from measurements.services.spreadsheet.cells import plain

SPREADSHEET_EPOCH = date(1899, 12, 30)
_ENGLISH = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_LAST = re.compile(r"(?<![0-9:])([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?\2 ?[0-9]{2,4}\b")
_SMALL_WORDS = {"de", "del", "den", "er", "of", "r", "г", "р", "года"}  # as in “21 de marzo de 2019”
_NOT_A_DATE = "that is not a date. Write it like 2019-03-21, or 2019-03 for a month"


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What the dates that can be read only one way say about the rest."""
    pairs = [(int(found[1]), int(found[3])) for cell in cells if (found := _YEAR_LAST.match(plain(cell)))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def languages_of(cells: Iterable[str]) -> frozenset[str]:
    """Those that have every month in the file. “lip” is July in Polish, and June in Croatian."""
    words = {word for cell in cells for word in months.WORD.findall(plain(cell)) if len(word) > 2}
    each = [frozenset(found) for word in words if (found := months.meanings(word))]
    return frozenset.intersection(*each) if each else frozenset()


def read_date(cell: str, day_first: bool | None, languages: frozenset[str] = frozenset()) -> date:
    """A month with no day is its first."""
    text = _tidy(cell, languages)
    if found := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", text):
        return SPREADSHEET_EPOCH + timedelta(int(found[1]))
    if month := _month_alone(text):
        return month
    if re.fullmatch(r"[0-9]{6}|[0-9]+[.,][0-9]+", text):  # 201903 would be read as a day
        raise ValueError(_NOT_A_DATE)
    found = None if re.match(r"[0-9]{4}", text) else _YEAR_LAST.search(text)
    if found and day_first is None:
        first, second = int(found[1]), int(found[3])
        if found[2] != "." and first != second and max(first, second) <= 12:
            raise ValueError("the day could be either number. Say how the file orders its dates")
        day_first = found[2] == "." or first > 12
    text = re.sub(r"\. ?(?=[a-z])|(?<=[a-z])\.|\. ", " ", text)  # dateutil takes “21.” for a fraction
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(found and day_first), ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError) as error:
        raise ValueError(_NOT_A_DATE) from error
    if one != other:
        raise ValueError("give at least the month and the whole year")
    return one


def is_month(cell: str, languages: frozenset[str] = frozenset()) -> bool:
    """Whether a cell that `read_date` accepts names no day."""
    return _month_alone(_tidy(cell, languages)) is not None


def _tidy(cell: str, languages: frozenset[str]) -> str:
    text = re.sub(r" ?[年月년월] ?", "-", plain(cell)).rstrip("日일-")
    text = re.sub(r" (d['’]|ב)", " ", text)  # Catalan and Hebrew join “of” to the month
    if (found := re.fullmatch(r"(\w+)\.? ([0-2][0-9]|3[01])", text)) and _could_precede_a_day(found[1]):
        raise ValueError(f"{found[2]} could be the day or the year. Give the whole year")
    return " ".join(months.WORD.sub(lambda word: _in_english(word[0], languages), text).split()).strip(" ,.-")


def _could_precede_a_day(word: str) -> bool:
    """“March 19” is a day in English. A German spreadsheet writes a month as “Mrz 19” or “Apr 19”."""
    languages = months.meanings(word)
    return "en" in languages and "de" not in languages


def _in_english(word: str, languages: frozenset[str]) -> str:
    found = months.meanings(word)
    if word in _SMALL_WORDS or (months.is_a_weekday(word) and not found):
        return ""
    if word in _ENGLISH or not found:
        return word
    numbers = {month for language in languages & found.keys() or found for month in found[language]}
    if len(numbers) > 1:
        raise ValueError(f"“{word}” could be more than one month. Write it like 2019-03")
    return _ENGLISH[numbers.pop() - 1]


def _month_alone(text: str) -> date | None:
    """Spreadsheets put a short year after the month's name, as in Mar-19, and a day before it."""
    name = "|".join(_ENGLISH)
    found = (
        re.fullmatch(rf"(?P<month>{name})[-/.,'’ ]*(?P<year>[0-9]{{2}}|[12][0-9]{{3}})", text)
        or re.fullmatch(rf"(?P<year>[12][0-9]{{3}})[-/., ]*(?P<month>{name})", text)
        or re.fullmatch(r"(?P<month>[0-9]{1,2}) ?[-/., ] ?(?P<year>(19|20)[0-9]{2})", text)
        # As a number, October 2019 loses its zero and becomes 2019.1.
        or re.fullmatch(r"(?P<year>[12][0-9]{3})(?!\.1$) ?[-/. ] ?(?P<month>[0-9]{1,2})", text)
    )
    if not found:
        return None
    month = _ENGLISH.index(found["month"]) + 1 if found["month"] in _ENGLISH else int(found["month"])
    if not 1 <= month <= 12:
        raise ValueError(_NOT_A_DATE)
    year = datetime.strptime(found["year"], "%y" if len(found["year"]) == 2 else "%Y").year
    return date(year, month, 1)
