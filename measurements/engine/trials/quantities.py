"""How far and how fast, by one trial. Lengths are heights of the game's picture."""

import math

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.flights import Flight, added_up, flight_steps
from measurements.engine.events.motion import Motion
from measurements.engine.results import Bounds, Span, overlap
from measurements.engine.trials.approaches import Approach
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING

_UNIFORM = 12**-0.5  # the deviation of a rounding error, in pixels of the game


def jump_motion(recording: Recording, flight: Flight) -> dict[str, Span]:
    motion, rise, apex, fall = recording.motion, flight.rise, flight.apex, flight.fall
    if not (rise and apex and fall and flight.drop) or not motion.follows[rise[0] : apex[1]].all():
        return {}
    found = {}
    if np.count_nonzero(~motion.plain[rise[0] : apex[0]]) <= TUNING.most_hidden_steps:
        found["jump_height"] = (_height(motion, flight, rise, apex[1] - 1), 0)
    if climb := _parabola(motion, rise[1], apex[0] - 1):
        (speed, speed_doubt), found["gravity_up"] = climb[0], (_span(*climb[1]), 2)
        # A rise that may have been earlier was faster by as many frames of gravity.
        early = climb[1][0] * (rise[1] - rise[0])
        found["launch_speed"] = ((speed - speed_doubt, speed + speed_doubt + early), 1)
    if motion.follows[fall[0] : flight.drop.last].all() and (
        drop := _parabola(motion, fall[1], flight.drop.last - 1)
    ):
        found["gravity_down"] = (_span(*drop[1]), 2)
    return _on_screen(recording, found)


def ledge_motion(recording: Recording, approach: Approach, left: Bounds | None) -> dict[str, Span]:
    """By the line through the run, unless its last few steps show that it was still gathering speed."""
    motion, at = recording.motion, (sum(left) + 1) // 2 if left else approach.frame
    pace = _span(abs(approach.pace), TUNING.motion_deviations * approach.pace_doubt)
    frames = np.arange(max(at - TUNING.ledge_steps + 1, 0), min(at + 1, len(motion)))
    if len(steps := motion.dx[frames[motion.one_pose[frames]]]) >= TUNING.ledge_steps - 1:
        rounded = max(_UNIFORM * motion.rounding, motion.still)
        last = _span(abs(float(steps.mean())), TUNING.motion_deviations * rounded / len(steps))
        apart = max(last[0] - pace[1], pace[0] - last[1])
        if apart > TUNING.gathering_share * abs(approach.pace):
            pace = last
        elif apart > 0:
            pace = min(pace[0], last[0]), max(pace[1], last[1])
    return _on_screen(recording, {"ledge_speed": (pace, 1)})


def _on_screen(recording: Recording, found: dict[str, tuple[Span, int]]) -> dict[str, Span]:
    """From pixels, and so many divisions by a frame's time."""
    height = recording.observation.screen_height
    if height is None:
        return {}
    return {
        name: (
            math.floor(1e4 * low * recording.fps**power / height[1]) / 1e4,
            math.ceil(1e4 * high * recording.fps**power / height[0]) / 1e4,
        )
        for name, ((low, high), power) in found.items()
        if low > 0
    }


def _span(value: float, doubt: float) -> Span:
    return value - doubt, value + doubt


def _height(motion: Motion, flight: Flight, rise: Bounds, top: int) -> Span:
    """Two witnesses: the steps add up with some drift, and the flying pose may sit high or low."""
    least, most = added_up(motion, rise[1], top)[0], added_up(motion, rise[0], top)[1]
    frames = np.arange(rise[1], top + 1)
    hidden = np.abs(flight_steps(motion, rise[1], top)[~motion.plain[frames]])
    guessed = np.maximum(TUNING.hidden_step_share * hidden, motion.rounding / 2)
    measured = motion.doubt[frames][motion.plain[frames]]
    doubt = math.sqrt(guessed @ guessed + measured @ measured)
    # A flying pose that is the standing one drawn higher shows only as a first step that is too long.
    trend, _ = motion.trend(rise[1] + 1, min(rise[1] + TUNING.speed_frames, top), rise[1])
    lift = max(float(motion.up[rise[1]]) - trend - motion.rounding, 0) * motion.plain[rise[1]]
    by_steps = least - doubt - lift - motion.hidden_bob, most + doubt + motion.hidden_bob
    if flight.ground is None:
        return by_steps
    seen = float(motion.height[top] - flight.ground)
    lifted, ducked = (
        max(motion.most_pose_shift * share, motion.rounding) for share in (1, TUNING.ducked_share)
    )
    low, high = overlap([by_steps, (seen - max(lifted, lift), seen + ducked)])
    if low > high:
        return min(by_steps[0], seen), max(by_steps[1], seen)
    # Where they barely meet, one of them is further out than it should be.
    spare = max(doubt - (high - low), 0) / 2
    return low - spare, high + spare


def _parabola(motion: Motion, first: int, last: int) -> tuple[Span, Span] | None:
    """The upward speed as the frame before `first` is drawn, and gravity, each with its doubt.

    None unless a parabola fits. Each pose has a height of its own.
    """
    frames = np.arange(first, last + 1)
    is_plain = motion.calm[frames]
    poses = np.cumsum(~is_plain)
    times = frames - first + 1.0
    design: Array = np.column_stack([times, -(times**2) / 2, poses[:, None] == np.unique(poses)])
    spare = len(frames) - design.shape[1]
    if spare < TUNING.least_spare_steps:
        return None
    heights = np.cumsum(motion.up[frames] * is_plain)
    fitted = np.linalg.lstsq(design, heights)[0]
    misfit = math.sqrt(float(((heights - design @ fitted) ** 2).sum()) / spare)
    expected = math.hypot(_UNIFORM * motion.rounding, float(np.median(motion.doubt[frames])))
    if misfit > TUNING.parabola_misfit * expected:
        return None
    spreads = np.sqrt(np.diag(np.linalg.pinv(design.T @ design))[:2])
    speed, gravity = (TUNING.motion_deviations * max(misfit, expected) * spreads).tolist()
    return (float(fitted[0]), speed), (float(fitted[1]), gravity)
