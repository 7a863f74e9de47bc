"""A check's truth, in the form that the corpus's scorer reads."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from measurements.rig_check.log import AttemptLog, LoggedPress
from measurements.rig_check.result import CheckResult, ClockFit
from measurements.rig_check.rules import FPS, PICTURE_HEIGHT, RUN_SPEED, DrawnRules

PLACED = (
    "Figures, offsets and outcomes are the game's own. Capture frames are the browser's times, placed on the "
    "video by one shift and one rate, which were fitted to the engine's reading of it."
)
UNPLACED = (
    "Figures are the game's own. The engine could not place the log on the video, so no trials are listed, "
    "and nothing has confirmed that the video shows this attempt."
)


def truth_of(
    rules: DrawnRules, log: AttemptLog, result: CheckResult | None, times: Sequence[float], capture_fps: float
) -> dict[str, Any]:
    """`times` are the capture frames'. `input_to_rise` is left out, since the rig's true delay is unknown."""
    height = max(rules.heights)
    truth: dict[str, Any] = {
        "game": "Hangtime's rig check",
        "camera": {"fps": capture_fps},
        "frames": len(times),
        "game_fps": float(FPS),
        "figures": {name: _answers(name, rules, log) for name in rules.figures},
        "motion": {
            "jump_height": [round((height + by) / PICTURE_HEIGHT, 4) for by in (-0.5, 0.5)],
            "ledge_speed": [round((RUN_SPEED + by) * FPS / PICTURE_HEIGHT, 4) for by in (-0.2, 0.2)],
        },
        "trials": [],
        "play": [],
        "note": UNPLACED,
    }
    if not (result and result.press_clock and result.picture_clock):
        return truth

    def frame_at(clock: ClockFit, logged: float) -> int:
        # The clock was fitted to frames' own times, so the nearest frame is wanted.
        return bisect_left(times, clock.to_clip(logged) - 0.5 / capture_fps)

    for press in log.presses:
        pressed = frame_at(result.press_clock, log.pressed_at(press))
        if not 0 < pressed < len(times):
            continue
        if press.kind == "jump":
            events = _events(press, rules).items()
            shown = {event: [frame_at(result.picture_clock, log.drawn_at(at))] for event, at in events}
            truth["trials"].append({"kind": "jump", "input": pressed, **shown})
        elif press.offset:
            outcome = {"accepted": press.accepted, "offset": press.offset}
            truth["trials"].append({"kind": press.kind, "input": pressed, **outcome})
        else:
            truth["play"].append(pressed)
    return truth | {
        "note": PLACED,
        "input_slack": max(1, math.ceil(result.press_clock.scatter * capture_fps)),
    }


def _events(press: LoggedPress, rules: DrawnRules) -> dict[str, int]:
    rise = press.frame + rules.wind_up
    return {
        "rise": rise,
        "apex": rise + rules.apex,
        "fall": rise + rules.fall,
        "landing": rise + rules.landing,
    }


def _answers(name: str, rules: DrawnRules, log: AttemptLog) -> list[dict[str, object]]:
    """Where the presses did not close a window, their own bounds are right too."""
    true, offsets = rules.figures[name], log.offsets(name)
    answers: list[dict[str, object]] = [{"status": "exact", "min": true, "max": true}]
    if (refused := [offset for offset in offsets if offset > true]) and not log.closes(name, rules):
        least = max((offset for offset in offsets if offset <= true), default=0)
        answers.append({"status": "open", "min": least, "max": min(refused) - 1})
    return answers
