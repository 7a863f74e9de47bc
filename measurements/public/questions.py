"""Questions asked of every game. Each is answered only where the figures settle it, and is otherwise None."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from measurements.snapshot.values import StoredFigure, StoredResult


@dataclass(frozen=True)
class Question:
    claim: str  # finishes "games that …"
    term: str  # its place on the method page
    answer: Callable[[StoredResult], bool | None]


def _part(result: StoredResult, name: str, part_name: str) -> StoredFigure | None:
    whole = result.figures.get(name)
    return next((part for part in whole.parts if part.part == part_name), None) if whole else None


def _differ(one: StoredFigure | None, other: StoredFigure | None) -> bool | None:
    if one is None or other is None or "disagree" in (one.status, other.status):
        return None
    if any(a.max is not None and a.max < (b.min or 0) for a, b in ((one, other), (other, one))):
        return True
    return False if one.status == other.status == "exact" else None


def _fourth_case_differs(result: StoredResult) -> bool | None:
    if _fourth_case_discards(result):
        return True
    windows, delays = (
        _differ(_part(result, name, "none"), _part(result, name, "changing"))
        for name in ("buffer", "buffer_delay")
    )
    return delays or windows


def _fourth_case_discards(result: StoredResult) -> bool | None:
    part = _part(result, "buffer", "changing")
    if part is None:
        return None
    if part.discarded:
        return True
    return False if part.min or part.status == "exact" else None


def _is_above_zero(name: str, result: StoredResult) -> bool | None:
    figure = result.figures.get(name)
    if figure is None or figure.status == "disagree":
        return None
    if any(part.min for part in (figure, *figure.parts) if part.status != "disagree" and not part.discarded):
        return True
    return False if figure.status == "exact" else None


def _coyote_follows_speed(result: StoredResult) -> bool | None:
    figure = result.figures.get("coyote")
    if figure is None or sum(part.status == "exact" for part in figure.parts) < 2:
        return None
    return {"range": True, "exact": False}.get(figure.status)


QUESTIONS = {
    "fourth_case": Question(
        "buffer differently when the direction changes", "case-changing", _fourth_case_differs
    ),
    "discards": Question(
        "discard a buffered press when the direction changes", "discarded", _fourth_case_discards
    ),
    "buffer": Question("buffer an early press", "buffer", partial(_is_above_zero, "buffer")),
    "coyote": Question("accept a jump after the ledge", "coyote", partial(_is_above_zero, "coyote")),
    "coyote_by_speed": Question("vary the coyote window with speed", "cause-speed", _coyote_follows_speed),
    "apex_hold": Question("hang at the top of the jump", "apex_hold", partial(_is_above_zero, "apex_hold")),
    "anticipation": Question(
        "show a wind-up before the rise", "anticipation", partial(_is_above_zero, "anticipation")
    ),
}
