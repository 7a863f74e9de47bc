"""Fit the top: rising, then level for some frames or none, then falling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.costs import Costs, squared
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.tuning import TUNING

# A game's pixel, in the screen's. Steps finer than the first cannot be told from smooth motion.
_GRAINS = np.geomspace(0.65, 8, 150)
_LEAST_ON_GRAIN = 10


@dataclass(frozen=True)
class Steps:
    """The steps about the top of one flight, or of several like flights together."""

    first: int
    up: Array
    doubt: Array
    plain: Array
    seen: Array
    may_bob: Array


def steps_at_top(motion: Motion, flights: Sequence[tuple[Stretch, Stretch]], shifts: Sequence[int]) -> Steps:
    """In the first flight's frames. Together, the flights show each step more surely than any one does."""
    climbs = [
        (climb.first - shift, climb.last - shift) for (climb, _), shift in zip(flights, shifts, strict=True)
    ]
    drops = [
        (drop.first - shift, drop.last - shift) for (_, drop), shift in zip(flights, shifts, strict=True)
    ]
    first = int(max(np.median(climbs, axis=0)[0], min(last for _, last in climbs) - TUNING.gravity_frames))
    last = int(min(np.median(drops, axis=0)[1] - 1, max(first for first, _ in drops) + TUNING.gravity_frames))
    frames = np.clip(
        np.arange(first, max(last, drops[0][0]) + 1) + np.array(shifts)[:, None], 0, len(motion) - 1
    )
    follows = motion.follows[frames]
    plain = motion.plain[frames].sum(0) > follows.sum(0) / 2
    used = np.where(plain, motion.plain[frames], follows)
    up = _medians(motion.bridged[frames], used)
    own = np.median(motion.doubt[frames], axis=0)
    count = np.maximum(used.sum(0), 1)
    # The flights' own scatter is the better measure where it is the greater.
    scatter = np.maximum(1.48 * _medians(np.abs(motion.bridged[frames] - up), used), own)
    doubt = np.where(
        count < TUNING.least_alike, scatter, np.hypot(TUNING.shared_error * own, scatter / np.sqrt(count))
    )
    return Steps(first, up, doubt, plain, follows.any(0), motion.may_bob[frames].any(0))


def _medians(values: Array, used: Array) -> Array:
    """Of each column's used values, or 0 if it has none."""
    ordered, counts = np.sort(np.where(used, values, np.inf), axis=0), used.sum(0)
    middles = np.take_along_axis(ordered, np.array([np.maximum(counts - 1, 0) // 2, counts // 2]), axis=0)
    return np.where(counts > 0, middles.mean(0), 0)


def fit_top(motion: Motion, steps: Steps) -> tuple[Costs, Costs]:
    """The apex and the fall."""
    count = len(steps.up)
    grain = _grain(steps) or (motion.grain if motion.is_coarse else 0.0)
    rises, falls = _ways(motion, steps, 1, grain), _ways(motion, steps, -1, grain)
    level = squared(steps.up, TUNING.heavy_tails * steps.doubt + 0.04 * grain) * steps.plain
    hidden = ~steps.plain & steps.seen
    for n in np.flatnonzero(hidden).tolist():
        rises[n], falls[n] = (_hidden_way(motion, steps, n, way) for way in (1, -1))
        # Under a change of pose, a step is believed if it carries on the run of steps beside it.
        if way := _carried_on(motion, steps, n):
            level[n] = (falls if way > 0 else rises)[n] = TUNING.most_cost / 2

    # A pause on the way up, or on the way down, is part of the rise or the fall.
    climbing, dropping, resting = (
        np.append(0, np.cumsum(c)) for c in (np.minimum(rises, level), np.minimum(falls, level), level)
    )
    apex, fall = np.arange(1, count)[:, None], np.arange(1, count)
    costs = (
        climbing[apex - 1]
        + rises[apex - 1]
        + resting[fall]
        - resting[apex]
        + falls[fall]
        + dropping[-1]
        - dropping[fall + 1]
    )
    costs = np.where(apex <= fall, costs, np.inf)
    unseen = int(np.count_nonzero(~steps.seen))
    return Costs(steps.first + 1, costs.min(1), unseen), Costs(steps.first + 1, costs.min(0), unseen)


def _ways(motion: Motion, steps: Steps, way: int, grain: float) -> Array:
    """The cost of each step's being upward (1) or downward (-1)."""
    toward = way * steps.up
    costs = squared(np.maximum(0.85 * grain - toward, 0), TUNING.heavy_tails * steps.doubt) * steps.plain
    frames = np.flatnonzero(steps.plain & (toward > np.maximum(TUNING.still_px, 3 * steps.doubt)))[::way]
    frames = frames[-TUNING.gravity_frames :]
    if not grain and len(frames) >= TUNING.gravity_frames // 2:
        # Steps fade below what the camera sees, but not beyond where gravity brings them to nothing.
        gravity, start = np.polyfit(frames, steps.up[frames], 1)
        if gravity < 0:
            beyond = way * (np.arange(len(costs)) + start / gravity) > 1
            costs[beyond & (toward < motion.moved)] = TUNING.most_cost
    return costs


def _hidden_way(motion: Motion, steps: Steps, n: int, way: int) -> float:
    """The cost of a step's being upward (1) or downward (-1), where a change of pose may have shifted it."""
    if not motion.is_coarse:
        return 0.0
    is_still = np.abs(steps.up) < motion.still
    beside = np.arange(n - way, n - 3 * way, -way)
    beside = beside[(beside >= 0) & (beside < len(steps.up))]
    pauses = float(np.cumprod((is_still & steps.plain)[beside]).sum())
    if steps.may_bob[n] or motion.hidden_bob:
        return TUNING.pause_cost * pauses
    measured = TUNING.cancelled_cost if is_still[n] else TUNING.reversed_cost * (way * steps.up[n] < 0)
    return float(measured + TUNING.pause_cost * pauses)


def _carried_on(motion: Motion, steps: Steps, n: int) -> int:
    way = 1 if steps.up[n] > 0 else -1
    run = np.arange(n - way, n - 5 * way, -way)
    run = run[(run >= 0) & (run < len(steps.up))]
    if len(run) < 4 or not steps.plain[run[0]]:
        return 0
    known = np.flatnonzero(steps.plain[run])
    paces = np.interp(np.arange(4), known, way * steps.up[run[known]])
    expected = paces[0] - max(paces[3] - paces[0], 0) / 3
    is_in_line = max(expected / 3, motion.moved) < abs(steps.up[n]) < paces[0] + motion.moved
    least = max(2 * TUNING.moved_px, TUNING.sure_step_grains * motion.rounding)
    return way if expected > least and is_in_line else 0


def _grain(steps: Steps) -> float:
    """The game's pixel, if every step is a whole number of them. Then no step is smaller."""
    sizes = np.abs(steps.up[steps.plain])
    if len(sizes) < _LEAST_ON_GRAIN:
        return 0.0
    counts = np.round(sizes / _GRAINS[:, None])
    misses = np.sqrt(np.mean((sizes - counts * _GRAINS[:, None]) ** 2, axis=1))
    allowed = np.minimum(0.15 * _GRAINS, 2.5 * np.median(steps.doubt) + 0.05)
    fitting = (misses < allowed) & (counts.max(1) >= 1)
    return float(_GRAINS[np.argmin(np.where(fitting, misses / _GRAINS, np.inf))]) if fitting.any() else 0.0
