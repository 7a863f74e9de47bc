"""From a container's rounded timestamps to when each frame was shown."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# QuickTime's and Matroska's ticks. Their rounding survives a copy into a container with other ticks.
COARSE_TICKS = (1 / 600, 1 / 1000)
GAP_STEP = 1.5  # periods: nearer to two frames than to one
MAX_JITTER = 0.45  # periods: half a step belongs to a stretch that plays twice as fast
NEGLIGIBLE_ROUNDING = 0.05  # periods
SHORTEST_GRID = 24  # frames: over fewer, a fitted grid is no better than the stamps
RATE_BLOCK = 48  # steps: enough for rounding to move a block's rate by under 1 %
SAME_RATE = 0.02


@dataclass(frozen=True)
class Timing:
    """In the container's seconds, which a slowed file stretches."""

    times: Floats  # rising from 0
    period: float  # the usual step
    missing: Integers  # frames absent after each frame but the last
    slots: Floats | None = None  # each frame's place on one regular grid, if there is one


def read_timing(stamps: Integers, tick: float) -> Timing:
    """`stamps` are sorted, in ticks, and not all equal."""
    times = _spread_repeats((stamps - stamps[0]) * tick)
    steps = np.diff(times)
    rounding = _rounding(times, steps, tick)
    period = _usual_step(steps, rounding)
    is_gap = steps > max(GAP_STEP * period, period + rounding)
    missing = np.where(is_gap, np.round(steps / period) - 1, 0).astype(np.int64)
    slots = np.concatenate([[0], np.cumsum(missing + 1)]).astype(np.float64)
    if grid := _fit_grid(slots, times, rounding):
        return Timing(slots * grid[0], grid[0], missing, slots)
    if rounding > NEGLIGIBLE_ROUNDING * period:
        snapped = times.copy()
        for start, stop in pairwise([0, *(np.flatnonzero(is_gap) + 1), len(times)]):
            _snap_stretches(snapped[start:stop], rounding)
        if (np.diff(snapped) > 0).all():
            times = snapped - snapped[0]
    return Timing(times, period, missing)


def _spread_repeats(times: Floats) -> Floats:
    """A frame that repeats its neighbour's stamp goes between the stamps on either side."""
    fresh = np.flatnonzero(np.diff(times, prepend=-1) > 0)
    if len(fresh) == len(times):
        return times
    beyond = times[-1] + (len(times) - fresh[-1]) * times[-1] / fresh[-1]
    places = np.arange(len(times), dtype=np.float64)
    return np.interp(places, np.append(fresh, len(times)), np.append(times[fresh], beyond))


def _rounding(times: Floats, steps: Floats, tick: float) -> float:
    """The width of the band in which rounding may have scattered regular stamps."""
    middle = np.median(steps)
    if middle < 1.5 * tick and tick > 1.01 * max(COARSE_TICKS):
        return 0.0  # a tick is a frame, as in AVI, so a longer step is a dropped frame
    step = steps[steps < 2.5 * middle].mean()
    for coarse in COARSE_TICKS:
        if 1.01 * tick < coarse < 0.9 * step and _lie_on(times, coarse, tick):
            return coarse + (0 if _lie_on(times, coarse, 0) else tick)
    return tick


def _lie_on(times: Floats, spacing: float, within: float) -> bool:
    phases = np.sort(times % spacing)
    widest_hole = np.diff(phases, append=phases[0] + spacing).max()
    return bool(spacing - widest_hole <= within + 1e-9)


def _usual_step(steps: Floats, rounding: float) -> float:
    """The period at which most of the capture runs, unmoved by gaps or by a slower stretch."""
    middle = np.sort(steps)[(len(steps) - 1) // 2]
    single = steps[np.abs(steps - middle) <= max(rounding * 1.001, MAX_JITTER * middle)]
    if len(single) < 3 * RATE_BLOCK:
        return float(single.mean())
    blocks = single[: len(single) // RATE_BLOCK * RATE_BLOCK].reshape(-1, RATE_BLOCK).mean(axis=1)
    usual = np.sort(blocks)[len(blocks) // 2]
    return float(blocks[np.abs(blocks - usual) <= SAME_RATE * usual].mean())


def _fit_grid(slots: Floats, times: Floats, rounding: float) -> tuple[float, float] | None:
    """The period and origin of a regular grid that rounds to `times`, if there is one.

    Rounding errors are bounded, so the fit makes the largest one least. That recovers an exact rate
    exactly, which least squares does not.
    """
    span = slots[-1] - slots[0]
    low, high = ((times[-1] - times[0] + sign * rounding) / span for sign in (-1, 1))
    for _ in range(40):
        period = (low + high) / 2
        errors = times - period * slots
        latest, earliest = errors.argmax(), errors.argmin()
        low, high = (period, high) if latest > earliest else (low, period)
    if errors[latest] - errors[earliest] > rounding + 1e-9:
        return None
    return float(period), float(errors[latest] + errors[earliest]) / 2


def _snap_stretches(times: Floats, rounding: float) -> None:
    """In place: put each stretch that is regular on a grid of its own, and leave the rest as stamped."""
    if len(times) < SHORTEST_GRID:
        return
    slots = np.arange(len(times), dtype=np.float64)
    if grid := _fit_grid(slots, times, rounding):
        times[:] = grid[1] + grid[0] * slots
    else:
        _snap_stretches(times[: len(times) // 2], rounding)
        _snap_stretches(times[len(times) // 2 :], rounding)
