"""Find the apex and the fall, each as the first and last game frame that it may be."""

import math

import numpy as np

from measurements.engine.motion import Motion, Stretch
from measurements.engine.results import Bounds

# Gravity near the top is read from this many steps on each side.
GRAVITY_FRAMES = 8


def find_top(motion: Motion, climb: Stretch, drop: Stretch) -> tuple[Bounds, Bounds]:
    frames = range(climb.last, drop.first + 1)
    ways = {n: _ways(motion, n) for n in frames} | {climb.last: {1}, drop.first: {-1}}
    last_up = max(n for n in frames if ways[n] == {1})
    first_down = min(n for n in frames if n > last_up and ways[n] == {-1})
    if not motion.is_coarse:
        return _fine_top(motion, climb, drop, last_up, first_down)
    between = range(last_up + 1, first_down)
    # A pause on the way up may be followed by more rise, but such a step would have been seen.
    apex_latest = next((n for n in between if 1 not in ways[n]), first_down)
    fall_earliest = next((n + 1 for n in reversed(between) if -1 not in ways[n]), last_up + 1)
    faint = [n for n in between if motion.plain[n] and len(ways[n]) > 1]
    apex_latest = max([apex_latest, *(n + 1 for n in faint if 1 in ways[n])])
    fall_earliest = min([fall_earliest, *(n for n in faint if -1 in ways[n])])
    return (last_up + 1, apex_latest), (fall_earliest, first_down)


def _fine_top(
    motion: Motion, climb: Stretch, drop: Stretch, last_up: int, first_down: int
) -> tuple[Bounds, Bounds]:
    """Steps fade below what the camera sees, so a frame that looks still may not be."""
    steps = np.where(motion.plain, motion.up, 0)
    # Several faint steps can add up to a sure one.
    while last_up + 1 < first_down and np.cumsum(steps[last_up + 1 : first_down]).max() > motion.moved:
        last_up += 1
    while last_up + 1 < first_down and np.cumsum(steps[first_down - 1 : last_up : -1]).min() < -motion.moved:
        first_down -= 1
    rising = _stops(motion, max(last_up - GRAVITY_FRAMES, climb.first), last_up)
    falling = _stops(motion, first_down, min(first_down + GRAVITY_FRAMES, drop.last))
    apex_latest = first_down if rising is None else round(rising + 1)
    fall_earliest = last_up + 1 if falling is None else math.floor(falling)
    apex_latest, fall_earliest = (min(max(n, last_up + 1), first_down) for n in (apex_latest, fall_earliest))
    return (last_up + 1, apex_latest), (fall_earliest, first_down)


def _stops(motion: Motion, first: int, last: int) -> float | None:
    """When these steps, carried on under the same gravity, come to nothing."""
    frames = first + np.flatnonzero(motion.plain[first : last + 1])
    if len(frames) < GRAVITY_FRAMES // 2:
        return None
    gravity, start = np.polyfit(frames - first, motion.up[frames], 1)
    return first - float(start / gravity) if gravity < 0 else None


def _ways(motion: Motion, n: int) -> set[int]:
    """Whether step `n` may have been up (1), none (0) or down (-1)."""
    step = float(motion.up[n])
    way = 1 if step > 0 else -1
    if motion.plain[n]:
        return {0} if abs(step) < motion.still else {way} if abs(step) > motion.moved else {0, way}
    # Under a change of pose, a step is believed only if it carries on the run of steps beside it.
    run = [beside for beside in range(n - way, n - 5 * way, -way) if 0 <= beside < len(motion)]
    if motion.reposed[n] and len(run) == 4 and motion.plain[run[0]]:
        paces = way * motion.steps(min(run), max(run))[::-way]
        expected = paces[0] - max(paces[3] - paces[0], 0) / 3
        if (
            expected > 2 * motion.moved
            and max(expected / 3, motion.moved) < abs(step) < paces[0] + motion.moved
        ):
            return {way}
    return {1, 0, -1}
