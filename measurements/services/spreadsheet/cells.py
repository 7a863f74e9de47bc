"""Short answers as people type them. Each reader raises ValueError, in words for the editor."""

import re
import unicodedata
from typing import Literal

Counted = Literal["", "by_hand", "corrected", "not_stated"]

NOTHING = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "null", "unknown"}
WHOLE = r"([0-9]{1,9})(?:[.,]0+)?"
_RAISED_OR_CIRCLED = re.compile("[¹²³⁰⁴-⁹₀-₉①-⑳]")
_COUNTED: dict[Counted, str] = {
    "by_hand": r"(by )?hand( ?count(ed|s)?)?|manual(ly)?|(from )?(the )?button to (the )?(picture|screen)"
    r"|(un|not )corrected( for (the )?(delay|lag))?|raw|(as )?seen on camera",
    "corrected": r"((delay|lag|latency) )?corrected( for (the )?(input )?(delay|lag|latency))?",
    "not_stated": r"not (stated|known|recorded)|unstated|unknown|\?",
}


def plain(cell: str) -> str:
    """Without a spreadsheet's guards and odd spaces. Empty if the cell says that there is nothing."""
    text = _RAISED_OR_CIRCLED.sub("†", cell)  # a footnote's mark, which normalising would make a digit
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = re.sub(r'^="(.*)"$|^\'(.*)$', lambda found: found[1] or found[2] or "", text)
    if re.fullmatch(r"[0-9]([.,][0-9]+)?e[+-][0-9]{1,2}", text):
        text = f"{float(text.replace(',', '.')):.10g}"
    return "" if text in NOTHING else text


def read_rate(cell: str) -> float:
    found = re.fullmatch(r"([0-9]+(?:[.,][0-9]+)?) ?(fps|hz)?", plain(cell))
    if not (found and 10 <= (rate := float(found[1].replace(",", "."))) <= 240):
        raise ValueError("give the game's frames a second, from 10 to 240")
    return rate


def read_issue(cell: str) -> int:
    if not (found := re.fullmatch(rf"(?:issue)? ?(?:no\.?|#)? ?{WHOLE}", plain(cell))):
        raise ValueError("give the issue's number")
    return int(found[1])


def read_counted(cell: str) -> Counted:
    """Here “unknown” is an answer, and must not give way to what was said of the whole file."""
    words = " ".join(re.sub(r"[-–_.]", " ", plain(cell) or cell.casefold()).split())
    for counted, pattern in _COUNTED.items():
        if re.fullmatch(pattern, words.removeprefix("counted ")):
            return counted
    if not plain(cell):
        return ""
    raise ValueError("write “by hand”, “corrected” or “not stated”, or leave the cell empty")
