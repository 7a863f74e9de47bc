"""One figure, or one press, against the truth."""

from measurements.engine.results import Figure, Result, Trial
from measurements.rig_check.log import LoggedPress
from measurements.rig_check.matching import Seen
from measurements.rig_check.result import Grade, GradedFigure, GradedPress, PressAccount
from measurements.rig_check.rules import DrawnRules

# The game has one physics rate, one height of jump and one window at any speed.
FALSE_CAUSES = ("timestep", "hold_length", "speed", "discarded")


def grade_figures(result: Result, rules: DrawnRules) -> tuple[GradedFigure, ...]:
    graded = []
    for name, true in rules.figures.items():
        figure = result.figures.get(name, Figure("open", None, None))
        graded.append(GradedFigure(name, true, figure.status, figure.min, figure.max, _grade(figure, true)))
    return tuple(graded)


def false_findings(result: Result) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.cause for each in result.findings if each.cause in FALSE_CAUSES))


def _grade(figure: Figure, true: int) -> Grade:
    if figure.status == "open":
        is_held = (figure.min or 0) <= true and (figure.max is None or true <= figure.max)
        return "withheld" if is_held else "wrong"
    # A range or a disagreement blames a game that is steady.
    return "right" if (figure.status, figure.min) == ("exact", true) else "wrong"


def measured_account(seen: Seen) -> PressAccount:
    if not isinstance(seen, Trial):
        return PressAccount("play")
    if seen.kind == "jump":
        return PressAccount("jump", True, seen.counts.get("air_time"))
    return PressAccount(
        seen.kind, seen.accepted, (seen.offsets[0], seen.offsets[-1]) if seen.offsets else None
    )


def grade_press(press: LoggedPress, seen: Seen | None, rules: DrawnRules, *, is_spoilt: bool) -> GradedPress:
    measured, frame = (measured_account(seen), seen.input) if seen else (None, None)
    if press.kind in ("running", "ignored"):
        return GradedPress(PressAccount("play"), measured, "play", frame, is_spoilt)
    value = press.offset or rules.landing
    true = PressAccount(press.kind, press.accepted, (value, value))
    if measured is None:
        return GradedPress(true, None, "missed", None, is_spoilt)
    if measured.kind == "play" or measured.bounds is None or measured.accepted is None:
        return GradedPress(true, measured, "withheld", frame, is_spoilt)
    low, high = measured.bounds
    if measured.kind != true.kind:
        # A press on the very edge of a landing or a ledge may be called either kind.
        is_on_edge = value == 1 if measured.kind == "jump" else true.kind == "jump" and low <= 0
        return GradedPress(true, measured, "near" if is_on_edge else "wrong", frame, is_spoilt)
    if measured.accepted != true.accepted or not low <= value <= high:
        return GradedPress(true, measured, "wrong", frame, is_spoilt)
    return GradedPress(true, measured, "right" if low == high else "near", frame, is_spoilt)
