"""How two readings of one run differ, in words."""

from collections.abc import Iterator

from measurements.engine.agreement import agree
from measurements.engine.results import Figure, Reading, Trial

SAME_PRESS = 3  # capture frames
ABSENT = "none"

Difference = tuple[str, str, str]  # what, before, after


def differences(old: Reading, new: Reading) -> list[Difference]:
    return [row for row in (*_figures(old, new), *_trials(old, new)) if row[1] != row[2]]


def _figures(old: Reading, new: Reading) -> Iterator[Difference]:
    before, after = _worded_figures(old), _worded_figures(new)
    for name in before | after:
        yield name, before.get(name, ABSENT), after.get(name, ABSENT)


def _worded_figures(reading: Reading) -> dict[str, str]:
    result = agree([reading])
    worded = {}
    for key, figure in result.figures.items():
        name = key.replace("_", " ").capitalize()
        worded[name] = _word(figure)
        worded |= {f"{name}, {part.label}": _word(part) for part in figure.parts}
    for key, each in result.motion.items():
        worded[key.replace("_", " ").capitalize()] = f"{each.min:g} to {each.max:g} {each.unit}"
    return worded | {"Findings": ", ".join(sorted({each.cause for each in result.findings})) or ABSENT}


def _word(figure: Figure) -> str:
    bounds = dict.fromkeys("?" if bound is None else str(bound) for bound in (figure.min, figure.max))
    return f"{' to '.join(bounds)} ({figure.status})"


def _trials(old: Reading, new: Reading) -> Iterator[Difference]:
    """Paired by their presses, so that one more trial does not make every later one differ."""
    unpaired = list(new.trials)
    for number, before in enumerate(old.trials, 1):
        after = next((trial for trial in unpaired if _is_same_press(before, trial)), None)
        if after is None:
            yield f"Trial {number}", _place(before), _set_aside(before, new)
            continue
        unpaired.remove(after)
        for field in ("input", "rise", "apex", "fall", "landing", "accepted", "offsets"):
            yield f"Trial {number}, {field}", _value(getattr(before, field)), _value(getattr(after, field))
        if new.case == "changing":
            yield f"Trial {number}, seen to flip", _value(before.is_flipped), _value(after.is_flipped)
    for trial in unpaired:
        yield "A new trial", _set_aside(trial, old), _place(trial)


def _set_aside(trial: Trial, other: Reading) -> str:
    """What `other`, which has no such trial, made of its press."""
    for press in other.play:
        if trial.input is not None and abs(press.input - trial.input) <= SAME_PRESS:
            return f"set aside: {press.note}"
    return ABSENT


def _is_same_press(one: Trial, other: Trial) -> bool:
    if one.input is None or other.input is None:
        return one.input == other.input and one.kind == other.kind
    return abs(one.input - other.input) <= SAME_PRESS and one.kind == other.kind


def _place(trial: Trial) -> str:
    return trial.kind.replace("_", "-") + ("" if trial.input is None else f" pressed at {trial.input}")


def _value(value: int | tuple[int, ...] | None) -> str:
    if isinstance(value, tuple):
        return " or ".join(map(str, value)) or ABSENT
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ABSENT if value is None else str(value)
