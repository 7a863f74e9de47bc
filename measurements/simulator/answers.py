"""Every answer that the method allows for the presses that a loose player really made.

`exact` is right if the presses could settle a figure for a perfect reader, and `open` if they might not for
a careful one. Often both are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Literal

from measurements.simulator.bot import Bot
from measurements.simulator.options import Camera
from measurements.simulator.truth import TrueTrial

ENOUGH, ENOUGH_DELAYS, REPEATS = 10, 5, 2
CONTACT_DOUBT = 0.75  # capture frames. The method allows no less than a half
TRUE_SIZE_DOUBT = 1.25  # for a button that travels a few pixels
PLACE_DOUBT = 0.25  # game pixels
NO_CREEP = 12.0  # pixels by which the boundary is in doubt if the character never rested near it
ARC = ("anticipation", "rise_to_apex", "apex_hold", "fall_to_landing", "air_time")


@dataclass(frozen=True)
class RightAnswer:
    status: Literal["exact", "open"]
    min: int
    max: int | None  # None: no press gives a limit
    roughly: bool = False  # any bounds near these are right too


def right_answers(
    script: str, bot: Bot, trials: Sequence[TrueTrial], camera: Camera
) -> dict[str, list[RightAnswer]]:
    """By figure. Empty for a game or a display that is unsteady, where the figures have no one value."""
    rules = bot.rules
    unsteady = rules.stall or rules.input_jitter_ms or camera.variable_refresh_ms
    if unsteady or {rules.physics_hz, camera.refresh_hz} - {None, rules.game_fps}:
        return {}
    jumps, coyotes, buffers = ([t for t in trials if t.kind == kind] for kind in ("jump", "coyote", "buffer"))
    faint = camera.thumb == "true_size" and camera.indicator == "travel"
    doubt = (TRUE_SIZE_DOUBT if faint else CONTACT_DOUBT) * rules.game_fps / camera.fps
    # How far below and above the true delay the standing jumps leave its bounds, in frames.
    phases = [trial.phase for trial in jumps]
    below, above = 1 - max(phases, default=0) + doubt, min(phases, default=1) + doubt

    def shifts(trial: TrueTrial) -> range:
        """By how many frames the effect frame that is inferred from the contact may be out."""
        return range(-math.floor(trial.phase + below + doubt), 1 - math.floor(trial.phase - above - doubt))

    answers = {}
    if script in ("jump", "mixed") and jumps:
        # A press on the very frame after a landing may be taken for a standing jump.
        counts = len(jumps), len(jumps) + sum(trial.offset == 0 for trial in buffers)
        answers = {name: _counted(jumps, name, *counts) for name in ARC}
        least, true, most = (
            math.floor(camera.delay_frames + error) + rules.anticipation + 1 for error in (-below, 0, above)
        )
        answers["input_to_rise"] = _repeated(true, *counts, ENOUGH) + [
            RightAnswer("open", low, high)
            for low, high in product(range(least, true + 1), range(true, most + 1))
            if low < high
        ]
    if coyotes:
        rested, fell = _boundary_bounds(bot)
        offsets = [
            _coyote_offsets(bot, t, range(1) if t.accepted else shifts(t), rested, fell) for t in coyotes
        ]
        answers["coyote"] = _window(coyotes, offsets)
    if buffers:
        offsets = [_around(trial, -max(shifts(trial)), -min(shifts(trial))) for trial in buffers]
        answers["buffer"] = _window(buffers, offsets)
        delayed = [seen for t, seen in zip(buffers, offsets, strict=True) if t.accepted and t.offset]
        if delayed:
            sure, possible = sum(seen[0] > 0 for seen in delayed), sum(trial.accepted for trial in buffers)
            answers["buffer_delay"] = _repeated(rules.buffer_delay, sure, possible, ENOUGH_DELAYS)
    return answers


def _repeated(value: int, sure: int, possible: int, enough: int) -> list[RightAnswer]:
    exact, still_open = RightAnswer("exact", value, value), RightAnswer("open", value, value, roughly=True)
    return [exact] * (possible >= enough) + [still_open] * (sure < enough)


def _counted(jumps: list[TrueTrial], name: str, sure: int, possible: int) -> list[RightAnswer]:
    true = jumps[0].counts[name]
    early = max((trial.apex or 0) - (trial.earliest_apex or 0) for trial in jumps)
    late = max((trial.latest_fall or 0) - (trial.fall or 0) for trial in jumps)
    spans = {"rise_to_apex": (early, 0), "apex_hold": (0, early + late), "fall_to_landing": (late, 0)}
    less, more = spans.get(name, (0, 0))
    if any(trial.groundless for trial in jumps) and name in spans:
        less = more = early + late  # the top may lie anywhere in the part that was not seen
    answers = _repeated(true, sure, possible, ENOUGH)
    if less or more:
        answers = [answer for answer in answers if answer.status == "exact"]
        answers.append(RightAnswer("open", max(true - less, 0), true + more, roughly=True))
    return answers


def _boundary_bounds(bot: Bot) -> tuple[float, float]:
    """How far before the boundary the character last rested, and how far past it a fall first shows."""
    level, states = bot.level, bot.states
    rested = (abs(state.x - level.boundary) for state in states if state.at_rest and state.y == 0)
    drops = (abs(state.x - level.boundary) for before, state in pairwise(states) if before.y == 0 > state.y)
    return min([*rested, NO_CREEP]) + PLACE_DOUBT, min(drops, default=NO_CREEP) + PLACE_DOUBT


def _coyote_offsets(bot: Bot, trial: TrueTrial, shifts: range, rested: float, fell: float) -> range:
    assert trial.left is not None and trial.speed
    past = abs(bot.states[trial.left].x - bot.level.boundary)
    sooner, later = math.floor((past + rested) / trial.speed), math.ceil((fell - past) / trial.speed)
    return _around(trial, min(shifts) - max(later, 0), max(shifts) + sooner)


def _around(trial: TrueTrial, least: int, most: int) -> range:
    assert trial.offset is not None
    return range(trial.offset + least, trial.offset + most + 1)


def _window(trials: list[TrueTrial], offsets: list[range]) -> list[RightAnswer]:
    """`offsets` are those that each press may seem to have."""
    accepted = [(t.offset or 0, seen) for t, seen in zip(trials, offsets, strict=True) if t.accepted]
    refused = [(t.offset or 0, seen) for t, seen in zip(trials, offsets, strict=True) if not t.accepted]
    low = max([0, *(offset for offset, _ in accepted)])
    lows = range(max([0, *(seen[0] for _, seen in accepted)]), low + 1)
    if not refused:
        return [RightAnswer("open", least, None) for least in lows]
    high = min(offset for offset, _ in refused) - 1
    highs = range(high, min(seen[-1] for _, seen in refused))
    repeated = sum(high + 1 in seen for _, seen in refused) >= REPEATS and (
        low == 0 or sum(low in seen for _, seen in accepted) >= REPEATS
    )
    closes = low == high and repeated and len(trials) >= ENOUGH
    surely = (
        len(lows) == len(highs) == 1
        and sum(seen[0] > 0 for seen in offsets) >= ENOUGH
        and sum(offset == high + 1 for offset, _ in refused) >= REPEATS
        and sum(offset == low for offset, _ in accepted) >= REPEATS
        and low > 0  # no accepted press can show that a window is 0
    )
    bounds = [] if closes and surely else product(lows, highs)
    return [RightAnswer("exact", low, low)] * closes + [RightAnswer("open", *pair) for pair in bounds]
