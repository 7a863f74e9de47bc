"""Time each press against the stroke that they all share.

Compression smears the end of any one stroke over several frames, and leaves its middle the best marked.
So each press is timed by its middle, and the mean of them all says how long after that the cap stops.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.indicator import Stroke
from measurements.engine.button.tuning import TUNING

_STEP = 0.0005
_SINCE = np.arange(-0.04, 0.04, _STEP)  # seconds from a stroke's middle
_SHIFTS = np.arange(-0.008, 0.0081, _STEP)
_MAD_TO_DEVIATION = 1.48


@dataclass(frozen=True)
class StrokeTimes:
    times: Array
    doubts: Array
    shared_doubt: float
    sizes: Array  # of each stroke, as a share of the usual one


def time_strokes(strokes: Sequence[Stroke], motions: Sequence[Array]) -> StrokeTimes:
    """Two witnesses time each press: its likeness to a button that is down, and the picture's `motions`."""
    early, by_look, late = np.array([_crossings(stroke) for stroke in strokes]).T
    looks = _lined_up(strokes, [stroke.depths for stroke in strokes], by_look)
    moves = _lined_up(strokes, motions, by_look)
    move = np.median(moves - moves[:, np.abs(_SINCE) < 0.01].mean(1, keepdims=True), axis=0)
    shifts, sizes = np.array([_shift(own, move) for own in moves]).T

    stop, softness = _stop(np.median(looks, axis=0))
    # A thumb that comes down fast can slow as it meets the cap, which is no stop.
    stop = max(stop, 0.7 * float(np.median(late - by_look)))
    before, closed, squashed = np.interp(
        stop + TUNING.stroke_seconds * np.array([-1, 0.2, 1.8]), _SINCE, move
    )
    squash = float((squashed - closed) / max(closed - before, 1e-6))
    # Where flesh blurs the stop, a share of the stroke's length is in doubt however alike the strokes are.
    length = float(np.median(late - early))
    blur = TUNING.blurred_share * length * (squash > TUNING.least_squash)
    smear = length * float(np.interp(length, TUNING.smeared_seconds, (0, TUNING.smeared_share))) * bool(blur)
    # A stroke takes much the same time at every press, so what varies in it is mostly the picture's fault.
    odd = late - early - length
    scatter = np.hypot(_deviation(odd), _deviation(shifts - np.median(shifts)) / 2)
    closing = int(np.searchsorted(_SINCE, stop))
    moved_on = (moves[:, -1] - moves[:, closing] - move[-1] + move[closing]) / max(closed - before, 1e-6)
    too_early = 2 * TUNING.stroke_seconds * np.clip(moved_on - TUNING.odd_squash, 0, 1)
    return StrokeTimes(
        times=by_look + TUNING.motion_share * shifts + stop,
        doubts=np.hypot(max(TUNING.doubt_scatters * scatter, blur, smear), np.hypot(odd, shifts) / 2)
        + too_early,
        shared_doubt=float(np.hypot(softness, blur)) if blur else 0.0,
        sizes=sizes,
    )


def _crossings(stroke: Stroke) -> list[float]:
    """When it is a fifth, a half and four fifths of the way down."""
    depths, since = stroke.depths, (stroke.times - stroke.times[stroke.down]) / TUNING.stroke_seconds
    before, after = depths[(since > -2.3) & (since < -1.1)], depths[(since > 0.4) & (since < 2)]
    up = min(float(np.median(before)) if len(before) else 0, TUNING.up / 2)
    down = max(float(np.median(after)) if len(after) else 1, TUNING.down)
    times = np.arange(stroke.times[0], stroke.times[-1], _STEP)
    shares = np.interp(times, stroke.times, (depths - up) / (down - up))
    # Counting the time spent short of a level finds where it is crossed, however often noise crosses it.
    return [
        float(times[0] + _STEP * np.clip((level - shares) / band + 0.5, 0, 1).sum())
        for level, band in ((0.2, 0.2), (0.5, 0.4), (0.8, 0.2))
    ]


def _lined_up(strokes: Sequence[Stroke], signals: Sequence[Array], middles: Array) -> Array:
    return np.array(
        [
            np.interp(middle + _SINCE, stroke.times, signal)
            for stroke, signal, middle in zip(strokes, signals, middles, strict=True)
        ]
    )


def _shift(own: Array, usual: Array) -> tuple[float, float]:
    """How much later than the usual stroke this one is, and how large beside it."""
    near = np.abs(_SINCE) < 1.3 * TUNING.stroke_seconds
    shapes = np.array([np.interp(_SINCE[near] - shift, _SINCE, usual) for shift in _SHIFTS])
    shapes -= shapes.mean(1, keepdims=True)
    energies = (shapes**2).sum(1) + 1e-9
    products = shapes @ own[near]
    best = int(np.argmax(products / np.sqrt(energies)))
    return float(_SHIFTS[best]), float(products[best] / energies[best])


def _stop(depths: Array) -> tuple[float, float]:
    """When the usual stroke has lost half of its speed, and how far that may be from the contact."""
    speeds = np.convolve(np.gradient(depths), np.hanning(9), "same")
    fastest = int(np.argmax(np.where(np.abs(_SINCE) < TUNING.stroke_seconds / 2, speeds, -np.inf)))
    slowing, stopped, at_rest = (
        float(_SINCE[fastest + np.argmax(np.append(speeds[fastest:-1], -1) < share * speeds[fastest])])
        for share in (0.8, TUNING.stopped_speed, 0.3)
    )
    return stopped, (at_rest - slowing) / 2


def _deviation(values: Array) -> float:
    """Half robust, since a few presses are too few for a median, and one wild one has its own doubt."""
    return float(
        np.hypot(_MAD_TO_DEVIATION * np.median(np.abs(values)), np.sqrt(np.mean(values**2))) / 2**0.5
    )
