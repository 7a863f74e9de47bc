"""A figure's cell: a count, bounds or trials. What could be read two ways is refused."""

import re
from dataclasses import replace

from measurements.services.spreadsheet import months
from measurements.services.spreadsheet.cells import WHOLE, plain
from measurements.snapshot.values import EnteredFigure

MAX_FRAMES = 9999  # game frames
MAX_TRIALS = 200
MADE_A_DATE = "the spreadsheet has made a date of this, as it does of “5-6”. Write “5 to 6”"
_AVERAGE = "a figure is whole game frames, never an average. Give its bounds or its trials"
_DATE_IN_NUMBERS = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}( [0-9:]+)?|[0-9]+[月월] ?[0-9]+[日일]"
)


def read_figure(cell: str, entry: EnteredFigure) -> EnteredFigure:
    text = re.sub(r" ?(?<![^\W0-9])(game )?(frames?|fr?)\b\.?", "", plain(cell)).strip()
    if text == "discarded":
        if entry.figure != "buffer" or entry.part == "none":
            raise ValueError("only the other three buffer cases can be “discarded”")
        return replace(entry, discarded=True)
    if found := re.fullmatch(rf"\+?{WHOLE}(?: ?(?:[-–—−]|to|\.\.) ?{WHOLE})?", text):
        low, high = int(found[1]), int(found[2] or found[1])
        if low > high:
            raise ValueError("put the smaller bound first")
        entry = replace(entry, min=low, max=high)
    elif _is_a_date(text):
        raise ValueError(MADE_A_DATE)
    else:
        entry = replace(entry, trials=_trials(text))
    if max(entry.max or 0, *entry.trials, 0) > MAX_FRAMES:
        raise ValueError(f"that is over {MAX_FRAMES} frames. Has the spreadsheet made a date of it?")
    return entry


def _is_a_date(text: str) -> bool:
    words = months.WORD.findall(text)
    has_a_month = len(words) == 1 and len(words[0]) > 2 and months.meanings(words[0])
    return bool(_DATE_IN_NUMBERS.fullmatch(text) or (has_a_month and re.search("[0-9]", text)))


def _trials(text: str) -> tuple[int, ...]:
    text = re.sub("[×*]", "x", text)
    if any(_could_be_reversed(*found) for found in re.findall(r"([0-9]+)( ?)x( ?)([0-9]+)", text)):
        raise ValueError(
            "either number could be the frames. Write the frames, a space, and then x with the number of "
            "trials, as in “29 x10”"
        )
    text = re.sub(r" ?x ?", "x", text).strip("; ").rstrip(",")
    text = re.sub(r"(x[0-9]+),", r"\1 ", text)  # a number of trials has no decimals
    text = re.sub(r"(?<=[0-9])\.0+(?![0-9])", "", text)
    if _is_a_list_with_bare_commas(text):
        text = text.replace(",", " ")
    if re.search(r"\.[0-9]", text):
        raise ValueError(_AVERAGE)
    if re.search(r",[0-9]", text):
        raise ValueError(f"{_AVERAGE}. If a comma here is between two trials, put a space after it")
    trials: list[int] = []
    for item in re.split(r"[ ,;]+", text.strip(", ")):
        if not (found := re.fullmatch(r"(0|[1-9][0-9]{0,8}|0[1-9])(?:x([1-9][0-9]{0,2}))?", item)):
            raise ValueError(
                "write game frames as a number (29), as bounds (28 to 30), or as each trial's count "
                "(29 29 29…, or 29 x10)"
            )
        trials += [int(found[1])] * int(found[2] or 1)
        if len(trials) > MAX_TRIALS:
            raise ValueError(f"that is over {MAX_TRIALS} trials")
    return tuple(trials)


def _could_be_reversed(first: str, before: str, after: str, second: str) -> bool:
    """“10 x 29” may be ten trials of 29. Read the other way, it would be published as an exact 10."""
    if first == second or (before and not after):
        return False
    return bool(after and not before) or first == "10" or (len(second) > 1 and second != "10")


def _is_a_list_with_bare_commas(text: str) -> bool:
    """29,29,30 can only be trials. 29,30 could be a decimal, and 29,5,30 could hold one."""
    if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9}){2,}", text):
        return False
    counts = [int(count) for count in text.split(",")]
    return max(counts) - min(counts) <= 2
