"""Responses and offsets from the moments of a trial's events. The engine and corrections both count here."""

import math
from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.delay import Delay, Response, bound_delay, loosened, together
from measurements.engine.results import Bounds, Trial, between, spanning

NO_DELAY = "The delay of game and display is not known. Begin the capture with a few plain standing jumps."
ANCHORS = {"coyote": "left", "buffer": "landing"}
# Two moments that are each up to a capture frame late are out by up to one between them; and clocks drift.
_DRIFT = 1.3
# The engine's ticks are a whole number of periods apart, to within this share of one.
_TICK_SLACK = 0.3


def frames_between(trial: Trial, later: str, earlier: str, period: float) -> Bounds:
    """In game frames, from the earliest that each event may be to the latest."""
    (end, end_doubt), (start, start_doubt) = trial.moments[later], trial.moments[earlier]
    low, high = whole_frames(end - start, end_doubt + start_doubt, period)
    first, last = between(trial.slack.get(later, (0, 0)), trial.slack.get(earlier, (0, 0)))
    return low + first, high + last


def whole_frames(seconds: float, doubt: float, period: float) -> Bounds:
    reach = _DRIFT * doubt / period or _TICK_SLACK
    low, high = math.ceil(seconds / period - reach), math.floor(seconds / period + reach)
    # Moments that are no whole number of frames apart leave both neighbours possible.
    return min(low, high), max(low, high)


def response(trial: Trial, period: float) -> Response:
    (end, end_doubt), (start, start_doubt) = trial.moments["rise"], trial.moments["input"]
    early, late = (frames * period for frames in trial.slack.get("rise", (0, 0)))
    return Response(
        round(1000 * (end - start + (early + late) / 2), 2),
        round(1000 * (end_doubt + start_doubt + (late - early) / 2), 2),
    )


def count_offsets(trials: Sequence[Trial], period: float) -> list[Trial]:
    """The same trials, with offsets for each press that has its anchor: the ledge or the landing."""
    jumps = [trial for trial in trials if trial.kind == "jump"]
    delay = _delay(trials, period)
    windup = spanning(
        [jump.counts["anticipation"] for jump in jumps if "anticipation" in jump.counts] or [(0, 0)]
    )
    counted = []
    for trial in trials:
        if trial.kind in ANCHORS and {"input", ANCHORS[trial.kind]} <= trial.moments.keys():
            trial = (
                _with_offsets(trial, delay, windup, period)
                if delay
                else replace(trial, offsets=(), note=NO_DELAY)
            )
        counted.append(trial)
    return counted


def _delay(trials: Sequence[Trial], period: float) -> Delay | None:
    standing = [
        Response(trial.response_ms, trial.response_doubt_ms)
        for trial in trials
        if trial.kind == "jump" and trial.response_ms is not None
    ]
    if not standing:
        return None
    # An accepted coyote press shows its response too, which narrows the delay for the refused ones.
    accepted = [
        response(trial, period)
        for trial in trials
        if trial.kind == "coyote" and trial.accepted and {"input", "rise"} <= trial.moments.keys()
    ]
    narrower = bound_delay(standing + accepted, 1000 * period)
    return narrower if narrower.is_steady else bound_delay(standing, 1000 * period)


def _with_offsets(trial: Trial, delay: Delay, windup: Bounds, period: float) -> Trial:
    anchor = ANCHORS[trial.kind]
    (pressed, press_doubt), (anchored, anchor_doubt) = trial.moments["input"], trial.moments[anchor]
    shown = (
        frames_between(trial, "rise", anchor, period) if trial.accepted and "rise" in trial.moments else None
    )

    def offsets(reach_ms: float) -> Bounds:
        # Where the rise would have been, from the anchor, had the character been standing.
        due, reach = pressed + delay.middle_ms / 1000 - anchored, reach_ms / 1000 + anchor_doubt
        rise = math.ceil((due - reach) / period), math.ceil((due + reach) / period)
        rise = between(rise, trial.slack.get(anchor, (0, 0)))
        if trial.kind == "buffer":
            return between((1, 1), between(rise, windup))
        return between(spanning([rise, shown or rise]), windup)

    low, high = offsets(together(delay, 1000 * press_doubt))
    seen = math.ceil((pressed - anchored) / period)
    counts = {}
    if trial.kind == "buffer" and shown and low > 0:
        waited = between(shown, windup)
        counts = {"buffer_delay": (max(waited[0] - 1, 0), max(waited[1] - 1, 0))}
    loose = offsets(delay.max_ms - delay.middle_ms + loosened(1000 * press_doubt))
    return replace(
        trial,
        offsets=tuple(range(low, high + 1)),
        loose_offsets=(min(loose[0], low), max(loose[1], high)),
        seen_offset=seen if trial.kind == "coyote" else 1 - seen,
        counts=counts,
    )
