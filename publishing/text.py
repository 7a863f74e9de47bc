"""Small rules for text that is searched, or that leaves the site in files."""

import datetime
import re
import unicodedata

# Characters that XML forbids or that would break a line-based format.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def folded(text: str) -> str:
    """Without letter case, accents or punctuation, so that “yoshis pokemon” finds “Yoshi’s Pokémon”."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    plain = re.sub(r"['’.]", "", letters.casefold())
    return " ".join(re.findall(r"[^\W_]+", plain) or text.casefold().split())


def sentence(text: str) -> str:
    """`text` with a full stop, unless it is empty or already ends in a mark."""
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def long_date(day: datetime.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def number(value: float, places: int = 2) -> str:
    """Rounded, without trailing zeros, an exponent or a negative zero."""
    text = f"{round(value, places) + 0:.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text
