"""The coyote window, at each speed."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.agreement.counts import with_milliseconds
from measurements.engine.agreement.windows import combine, explain_window, usable, window
from measurements.engine.agreement.words import counted, frames
from measurements.engine.results import Figure, Finding, Reading, Result, Trial

# Speeds are measured to a few per cent. A step of this share, with no trial within it, parts two speeds.
SPEED_GAP = 0.12
# Fewer presses than this at a speed are slips of the thumb. They are listed, and hold the figure open
# only if they contradict it.
STRAY_PRESSES = 3
LABELS = {1: ("one speed",), 2: ("slow", "fast"), 3: ("slow", "medium", "fast")}


def agree_coyote(runs: Sequence[Reading], *, has_timestep: bool) -> Result:
    period = 1000 / runs[0].game_fps
    pressed = [trial for run in runs for trial in run.trials if trial.kind == "coyote"]
    groups = _by_speed(usable(pressed))
    if not groups:
        return Result({"coyote": Figure("open", None, None, needs=_why_nothing(runs, pressed))})

    main = [group for group in groups if len(group) >= STRAY_PRESSES] or groups
    labels = iter(LABELS.get(len(main)) or [f"speed {number}" for number in range(1, len(main) + 1)])
    parts, deciding, findings = [], [], []
    for group in groups:
        is_main = any(group is other for other in main)
        part = _part(group, next(labels) if is_main else "stray", period)
        findings += explain_window("coyote", part, group, period, has_timestep=has_timestep)
        parts.append(part)
        deciding += [part] if is_main else []
    figure = combine(parts, deciding)
    deciding += [part for part in parts if part.label == "stray" and not _fits(part, figure)]
    figure = with_milliseconds(combine(parts, deciding), period)
    if figure.status == "range":
        findings.append(_follows_speed(deciding))
    return Result({"coyote": figure}, tuple(findings))


def _by_speed(trials: Sequence[Trial]) -> list[list[Trial]]:
    groups: list[list[Trial]] = []
    for trial in sorted(trials, key=lambda trial: trial.speed or 0):
        if not groups or (trial.speed or 0) > (groups[-1][-1].speed or 0) * (1 + SPEED_GAP):
            groups.append([])
        groups[-1].append(trial)
    return groups


def _part(group: Sequence[Trial], label: str, period: float) -> Figure:
    speeds = [trial.speed for trial in group if trial.speed is not None]
    speed = statistics.median_low(speeds) if speeds else None
    pace = f"the {label}" if label in LABELS[3] else "the same" if label in LABELS[1] else "that"
    at = f"at {pace} speed" + ("" if speed is None else f" ({speed:.2f} screen widths a second)")
    figure = window(group, lambda amount: f"{amount} after the ledge, {at}")
    return with_milliseconds(replace(figure, label=label, speed=speed), period)


def _fits(part: Figure, whole: Figure) -> bool:
    too_long = whole.max is not None and (part.min or 0) > whole.max
    too_short = part.max is not None and part.max < (whole.min or 0)
    return part.status != "disagree" and not too_long and not too_short


def _follows_speed(parts: Sequence[Figure]) -> Finding:
    evidence = tuple(
        f"{frames((part.min or 0, part.max or 0))} at {_speed(part)}, "
        f"from {counted(part.trials, 'press', 'presses')}"
        for part in parts
    )
    return Finding("speed", "The coyote window depends on the speed at the ledge.", ("coyote",), evidence)


def _speed(part: Figure) -> str:
    return "an unmeasured speed" if part.speed is None else f"{part.speed:.2f} screen widths a second"


def _why_nothing(runs: Sequence[Reading], pressed: Sequence[Trial]) -> str:
    if not pressed:
        return "No press near a ledge was found. Run off a ledge and press jump just after, ten times."
    if not any(run.has_boundary for run in runs):
        return (
            "A walk-off is needed to find where the ledge really ends. Creep off the same ledge in tiny "
            "steps, with no jump, in this capture or another."
        )
    return next((trial.note for trial in pressed if trial.note), "No press could be timed against the ledge.")
