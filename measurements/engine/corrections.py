"""Trials from marks that a person moved or made. No video is needed, only its frames' times."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise

from measurements.engine.delay import Response, bound_delay
from measurements.engine.results import SPANS, Bounds, Reading, Trial, TrialKind, between, spanning

EVENTS = ("input", "release", "left", "rise", "apex", "fall", "landing")
# Two marks are each up to a capture frame late, so their distance is out by up to one; and the clocks drift.
MARK_DOUBT_FRAMES = 1.3
NO_DELAY = "Mark a plain standing jump too: the delay of game and display is taken from it."


class MarkError(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Marks:
    """Events are capture frames. None leaves the trial's own value; any other value settles it."""

    input: int | None = None
    release: int | None = None
    left: int | None = None  # coyote: the first frame past the boundary
    rise: int | None = None
    apex: int | None = None
    fall: int | None = None
    landing: int | None = None
    anticipation: int | None = None  # game frames
    accepted: bool | None = None
    speed: float | None = None  # coyote: at the ledge, in screen widths a second


def correct(
    reading: Reading,
    times: Sequence[float],
    moved: Mapping[int, Marks],
    added: Sequence[tuple[TrialKind, Marks]] = (),
) -> Reading:
    """`moved` is keyed by place in `reading.trials`, from 0. Added trials come last. Raises MarkError."""
    clock = _Clock(times, reading.game_fps)
    marks = {**moved, **{len(reading.trials) + at: given for at, (_, given) in enumerate(added)}}
    trials = [*reading.trials, *(Trial(kind) for kind, _ in added)]
    trials = [_moved(trial, marks[at], clock) if at in marks else trial for at, trial in enumerate(trials)]

    jumps = [trial for trial in trials if trial.kind == "jump"]
    before = [trial for trial in reading.trials if trial.kind == "jump"]
    delay_changed = list(map(_timing, jumps)) != list(map(_timing, before))
    for at, trial in enumerate(trials):
        if trial.kind in ("coyote", "buffer") and (at in marks or delay_changed):
            trials[at] = _with_offsets(trial, jumps, clock)
    has_boundary = reading.has_boundary or any(given.left is not None for given in marks.values())
    return replace(reading, trials=tuple(trials), has_boundary=has_boundary)


class _Clock:
    def __init__(self, times: Sequence[float], game_fps: float) -> None:
        self.times, self.period = times, 1 / game_fps

    def moment(self, frame: int) -> tuple[float, float]:
        """When what first shows in `frame` happened, and the doubt either way."""
        later = max(frame, 1)
        interval = float(self.times[later] - self.times[later - 1])
        return float(self.times[frame]) - interval / 2, interval / 2

    def game_frames(self, later: int, earlier: int) -> Bounds:
        (end, end_doubt), (start, start_doubt) = self.moment(later), self.moment(earlier)
        count = (end - start) / self.period
        doubt = MARK_DOUBT_FRAMES * (end_doubt + start_doubt) / self.period
        low, high = math.ceil(count - doubt), math.floor(count + doubt)
        # Marks that are no whole number of frames apart leave both neighbours possible.
        return min(low, high), max(low, high)


def _timing(trial: Trial) -> object:
    return trial.response_ms, trial.counts.get("anticipation")


def _moved(trial: Trial, marks: Marks, clock: _Clock) -> Trial:
    given = {
        field.name: value for field in fields(marks) if (value := getattr(marks, field.name)) is not None
    }
    windup = given.pop("anticipation", None)
    slack = {event: bounds for event, bounds in trial.slack.items() if event not in given}
    trial = replace(trial, **given, slack=slack, note="")
    _check(trial, windup, len(clock.times))
    if trial.input is not None and trial.release is not None and given.keys() & {"input", "release"}:
        trial = replace(
            trial, held_ms=round(1000 * float(clock.times[trial.release] - clock.times[trial.input]), 1)
        )
    if trial.kind != "jump":
        return trial

    counts = dict(trial.counts) if windup is None else trial.counts | {"anticipation": (windup, windup)}
    for name, (later, earlier) in SPANS.items():
        end, start = getattr(trial, later), getattr(trial, earlier)
        if given.keys() & {later, earlier} and end is not None and start is not None:
            spread = between(slack.get(later, (0, 0)), slack.get(earlier, (0, 0)))
            low, high = clock.game_frames(end, start)
            counts[name] = (max(low + spread[0], 0), high + spread[1])
    if given.keys() & {"input", "rise"} and trial.input is not None and trial.rise is not None:
        (end, end_doubt), (start, start_doubt) = clock.moment(trial.rise), clock.moment(trial.input)
        early, late = (frames * clock.period for frames in slack.get("rise", (0, 0)))
        trial = replace(
            trial,
            response_ms=round(1000 * (end - start + (early + late) / 2), 2),
            response_doubt_ms=round(1000 * (end_doubt + start_doubt + (late - early) / 2), 2),
        )
    return replace(trial, counts=counts)


def _check(trial: Trial, windup: int | None, frames: int) -> None:
    if windup is not None and windup < 0:
        raise MarkError("anticipation", "The anticipation is 0 game frames or more.")
    for event in EVENTS:
        if (frame := getattr(trial, event)) is not None and not 0 <= frame < frames:
            raise MarkError(event, f"There is no frame {frame}: this video has frames 0 to {frames - 1}.")
    orders = {"jump": ("input", "rise", "apex", "fall", "landing"), "buffer": ("landing", "rise")}
    for order in (("input", "release"), ("input", "rise"), orders.get(trial.kind, ())):
        known = [(event, frame) for event in order if (frame := getattr(trial, event)) is not None]
        for (first, start), (second, end) in pairwise(known):
            if end < start:
                raise MarkError(
                    second, f"The {second} (frame {end}) cannot come before the {first} (frame {start})."
                )


def _with_offsets(trial: Trial, jumps: Sequence[Trial], clock: _Clock) -> Trial:
    event = "left" if trial.kind == "coyote" else "landing"
    anchor = getattr(trial, event)
    if anchor is None or trial.input is None:
        return trial
    responses = [
        Response(jump.response_ms, jump.response_doubt_ms) for jump in jumps if jump.response_ms is not None
    ]
    if not responses:
        return replace(trial, offsets=(), note=NO_DELAY)
    delay = bound_delay(responses, 1000 * clock.period)
    windup = spanning(
        [jump.counts["anticipation"] for jump in jumps if "anticipation" in jump.counts] or [(0, 0)]
    )
    (pressed, press_doubt), (anchored, anchor_doubt) = clock.moment(trial.input), clock.moment(anchor)
    doubt = press_doubt + anchor_doubt
    rise = (
        math.ceil((pressed + delay.least_ms / 1000 - doubt - anchored) / clock.period),
        math.ceil((pressed + delay.most_ms / 1000 + doubt - anchored) / clock.period),
    )
    seen = math.ceil((pressed - anchored) / clock.period)
    slack = trial.slack.get(event, (0, 0))
    shown = None
    if trial.accepted and trial.rise is not None:
        low, high = between(
            clock.game_frames(trial.rise, anchor), between(slack, trial.slack.get("rise", (0, 0)))
        )
        shown = between((low, high), windup)
    effect = between(between(rise, slack), windup)
    if trial.kind == "coyote":
        low, high = shown or effect
        return replace(trial, offsets=tuple(range(low, high + 1)), seen_offset=seen)
    low, high = between((1, 1), effect)
    counts = {"buffer_delay": (max(shown[0] - 1, 0), max(shown[1] - 1, 0))} if shown and low > 0 else {}
    return replace(trial, offsets=tuple(range(low, high + 1)), seen_offset=1 - seen, counts=counts)
