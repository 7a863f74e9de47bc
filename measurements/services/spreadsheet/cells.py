"""Numbers as people type them. Each reader raises ValueError, in words for the editor."""

import re
import unicodedata
from dataclasses import replace

from measurements.snapshot.values import EnteredFigure

NOTHING = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "null", "unknown"}
MAX_FRAMES = 9999  # game frames
MAX_TRIALS = 200
_WHOLE = r"([0-9]{1,9})(?:[.,]0+)?"


def plain(cell: str) -> str:
    """Without a spreadsheet's guards and odd spaces. Empty if the cell says that there is nothing."""
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    text = re.sub(r'^="(.*)"$|^\'(.*)$', lambda found: found[1] or found[2] or "", text)
    if re.fullmatch(r"[0-9]([.,][0-9]+)?e[+-][0-9]{1,2}", text):
        text = f"{float(text.replace(',', '.')):.10g}"
    return "" if text in NOTHING else text


def read_figure(cell: str, entry: EnteredFigure) -> EnteredFigure:
    text = re.sub(r" ?(game )?(frames?|fr?)\b\.?", "", plain(cell)).strip()
    if text == "discarded":
        if entry.figure != "buffer" or entry.part == "none":
            raise ValueError("only the other three buffer cases can be “discarded”")
        return replace(entry, discarded=True)
    if found := re.fullmatch(rf"\+?{_WHOLE}(?: ?(?:[-–—−]|to|\.\.) ?{_WHOLE})?", text):
        low, high = int(found[1]), int(found[2] or found[1])
        if low > high:
            raise ValueError("put the smaller bound first")
        entry = replace(entry, min=low, max=high)
    elif re.fullmatch(r"[0-9]*[.,][0-9]+", text):
        raise ValueError("a figure is whole game frames, never an average. Give its bounds or its trials")
    else:
        entry = replace(entry, trials=_trials(text))
    if max(entry.max or 0, *entry.trials, 0) > MAX_FRAMES:
        raise ValueError(f"that is over {MAX_FRAMES} frames. Has the spreadsheet made a date of it?")
    return entry


def read_rate(cell: str) -> float:
    found = re.fullmatch(r"([0-9]+(?:[.,][0-9]+)?) ?(fps|hz)?", plain(cell))
    if not (found and 10 <= (rate := float(found[1].replace(",", "."))) <= 240):
        raise ValueError("give the game's frames a second, from 10 to 240")
    return rate


def read_issue(cell: str) -> int:
    if not (found := re.fullmatch(rf"(?:issue)? ?(?:no\.?|#)? ?{_WHOLE}", plain(cell))):
        raise ValueError("give the issue's number")
    return int(found[1])


def _trials(text: str) -> tuple[int, ...]:
    trials: list[int] = []
    for item in re.split(r"[ ,;]+", re.sub(r" ?[x×*] ?", "x", text).strip(",; ")):
        if not (found := re.fullmatch(r"([0-9]{1,9})(?:x([1-9][0-9]{0,2}))?", item)):
            raise ValueError(
                "write game frames as a number (29), as bounds (28 to 30), or as each trial's count "
                "(29 29 29…, or 29 x10). If the spreadsheet made a date of “5-6”, write “5 to 6”"
            )
        trials += [int(found[1])] * int(found[2] or 1)
        if len(trials) > MAX_TRIALS:
            raise ValueError(f"that is over {MAX_TRIALS} trials")
    return tuple(trials)
