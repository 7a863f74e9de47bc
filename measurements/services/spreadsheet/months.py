"""The names of months and weekdays, from Unicode's locale data."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from babel import Locale

LANGUAGES = (  # noqa: SIM905
    "en af ar bg ca cs cy da de de_AT el es et eu fi fr gl he hi hr hu id is it lt lv ms nb nl pl pt "
    "ro ru sk sl sr sr_Latn sv tr uk"
).split()
WORD = re.compile(r"[^\d\s.,/'’()+:-]+")
SHORTEST_ABBREVIATION = 3  # letters
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
# What Windows writes and the locale data lacks.
_WINDOWS = {"de": {"mrz": 3}, "cs": {numeral: month for month, numeral in enumerate(_ROMAN, 1)}}


def meanings(word: str) -> dict[str, set[int]]:
    """The months that a word could be, in each language that has it. A whole name beats the start of one."""
    word = _fold(word)
    names = [word] if word in _months() else []
    if not names and len(word) >= SHORTEST_ABBREVIATION:
        names = [name for name in _months() if name.startswith(word)]
    found = defaultdict(set)
    for name in names:
        for language, month in _months()[name]:
            found[language].add(month)
    return dict(found)


def is_a_weekday(word: str) -> bool:
    return _fold(word) in _weekdays()


@cache
def _months() -> dict[str, set[tuple[str, int]]]:
    found = defaultdict(set)
    for language in LANGUAGES:
        names = Locale.parse(language).months
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for month, name in names[context][width].items():
                    if words := WORD.findall(name):
                        found[_fold(words[-1])].add((language, month))  # Catalan's is “de març”
        for name, month in _WINDOWS.get(language, {}).items():
            found[name].add((language, month))
    return dict(found)


@cache
def _weekdays() -> set[str]:
    names = (name for code in LANGUAGES for name in Locale.parse(code).days["format"]["wide"].values())
    return {_fold(word) for name in names for word in WORD.findall(name)}


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
