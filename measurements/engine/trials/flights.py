"""Put each climb and the drop after it together as one flight."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array, median_line
from measurements.engine.motion import Motion, Stretch
from measurements.engine.results import Bounds, OddStep
from measurements.engine.trials.events import POSE_SHIFT, find_landing, find_rise, until_ground
from measurements.engine.trials.top import find_top

# No jump hangs at its top for longer. After this long, the character has landed on something higher.
LONGEST_HANG_SECONDS = 0.5
# The ground's height is taken from this long before a take-off or after a landing.
STANDING_SECONDS = 0.3
# Poses shift the match by less than this many character heights, so a greater difference is other ground.
OTHER_GROUND = 0.2
# Rounding to coarse pixels makes a step differ from its neighbours by one pixel, but never by two.
ODD_GRAINS, ODD_SHARE = 1.6, 0.28
# A step is compared with the trend of this many on each side.
TREND_FRAMES = 3
SINKING_FRAMES = 10


@dataclass(frozen=True)
class Flight:
    """A jump, or with no `rise`, a fall from a ledge."""

    start: int
    end: int
    ground: float | None  # the standing height at the take-off
    drop: Stretch | None
    rise: Bounds | None = None
    apex: Bounds | None = None
    fall: Bounds | None = None
    landing: Bounds | None = None


def find_flights(motion: Motion, fps: float) -> list[Flight]:
    drops = [until_ground(motion, drop) for drop in motion.drops]
    stretches = sorted([(s.first, 1, s) for s in motion.climbs] + [(s.first, -1, s) for s in drops])
    standing = max(round(STANDING_SECONDS * fps), 3)
    flights: list[Flight] = []
    for at, (_, sign, stretch) in enumerate(stretches):
        before = flights[-1] if flights else None
        if before and before.drop is stretch:
            continue
        following = stretches[at + 1 : at + 3]
        if sign < 0:
            until = following[0][0] if following else len(motion)
            landing = find_landing(motion, stretch, None, _ground_after(motion, stretch, until, standing))
            flights.append(
                Flight(stretch.first, (landing or (0, stretch.last))[1], None, stretch, landing=landing)
            )
            continue
        ground = _ground_before(motion, stretch, before, standing)
        rise = find_rise(motion, stretch, ground)
        drop = following[0][2] if following and following[0][1] < 0 else None
        if (
            drop is None
            or drop.first - stretch.last > LONGEST_HANG_SECONDS * fps
            or (motion.cut[stretch.last : drop.first].any())
        ):
            flights.append(Flight(rise[0], stretch.last, ground, None, rise))
            continue
        apex, fall = find_top(motion, stretch, drop)
        after = _ground_after(motion, drop, following[1][0] if len(following) > 1 else len(motion), standing)
        if (
            ground is not None
            and abs(motion.height[drop.last] - ground) < motion.size
            and (after is None or abs(after - ground) < OTHER_GROUND * motion.size)
        ):
            after = ground
        climbed = None
        if ground is not None and after is not None and motion.follows[rise[0] : drop.last].all():
            climbed = float(_steps(motion, rise[0], drop.last).sum()) + ground - after
        landing = find_landing(motion, drop, climbed, after)
        flights.append(
            Flight(rise[0], (landing or (0, drop.last))[1], ground, drop, rise, apex, fall, landing)
        )
    return flights


def heights(motion: Motion, flight: Flight) -> tuple[float, ...]:
    """In character heights above the take-off, from the frame before the rise to the landing."""
    first = flight.rise[1] if flight.rise else flight.start
    curve = np.append(0, np.cumsum(_steps(motion, first, flight.end)))
    if flight.landing and not motion.plain[flight.end] and abs(curve[-1]) < abs(curve[-1] - curve[-2]):
        curve[-1] = 0  # the landing pose hides how much of the last step was taken
    return tuple(np.round(curve / motion.size, 3).tolist())


def odd_steps(motion: Motion, flight: Flight) -> tuple[OddStep, ...]:
    found = []
    frames = np.arange(flight.start, flight.end)
    frames = frames[motion.plain[frames]]
    steps = motion.up[frames]
    # A jump that is cut short changes pace at once too, but stays at the new one.
    sticks_out = (steps[1:-1] - steps[:-2]) * (steps[2:] - steps[1:-1]) < -(motion.moved**2)
    for at in (1 + np.flatnonzero(sticks_out | (np.abs(steps[1:-1]) < motion.still))).tolist():
        n = int(frames[at])
        near = (np.abs(frames - n) <= TREND_FRAMES) & (frames != n)
        if near.sum() <= TREND_FRAMES or steps[near][0] * steps[near][-1] <= 0:
            continue
        slope, expected = median_line(frames[near] - n, steps[near])
        margin = max(ODD_GRAINS * motion.grain, ODD_SHARE * abs(expected), POSE_SHIFT * motion.size / 2)
        if abs(steps[at] - expected) > margin and abs(expected) > max(2 * abs(slope), motion.brisk):
            found.append(OddStep(n - flight.start, round(max(float(steps[at] / expected), 0), 2)))
    return tuple(found)


def _steps(motion: Motion, first: int, last: int) -> Array:
    steps = motion.steps(first, last)
    # A take-off under a change of pose was one frame's gravity faster than the step after it.
    if not motion.plain[first] and len(steps) > 5:
        steps[0] += max((steps[1] - steps[5]) / 4, 0)
    return steps


def _level(motion: Motion, first: int, stop: int) -> float | None:
    frames = np.arange(max(first, 0), max(stop, 0))
    frames = frames[motion.plain[frames] & (np.abs(motion.up[frames]) < motion.brisk)]
    if len(frames) < 2:
        return None
    # Crouches and squashes are unlike the marked pose, and lower.
    upright = frames[motion.unlike[frames] <= np.quantile(motion.unlike[frames], 0.34)]
    return float(np.median(motion.height[upright]))


def _is_sinking(motion: Motion, frame: int) -> bool:
    """A jump just after a ledge starts from below it. A crouch sinks too, but its feet stay put."""
    frames = np.arange(max(frame - SINKING_FRAMES, 1), frame)
    frames = frames[motion.calm[frames]]
    sunk = max(motion.up[frames].sum(), (motion.feet[frames] - motion.feet[frames - 1]).sum())
    return bool(sunk < -max(2 * motion.moved, POSE_SHIFT * motion.size))


def _ground_before(motion: Motion, climb: Stretch, before: Flight | None, standing: int) -> float | None:
    first = climb.first - standing
    first += int(np.flatnonzero(motion.cut[max(first, 0) : climb.first]).max(initial=0))
    if before is None or before.end < first:
        return None if _is_sinking(motion, climb.first) else _level(motion, first, climb.first - 1)
    # Straight after a landing there is no upright pose to go by, so the ground is the last jump's.
    lowest = motion.height[before.end : climb.first].min(initial=np.inf)
    if (
        before.landing
        and before.ground is not None
        and abs(lowest - before.ground) < OTHER_GROUND * motion.size
    ):
        return before.ground
    return _level(motion, before.end + 1, climb.first - 1)


def _ground_after(motion: Motion, drop: Stretch, until: int, standing: int) -> float | None:
    stop = min(drop.last + standing, until - 1)
    cuts = np.flatnonzero(motion.cut[drop.last : stop])
    return _level(motion, drop.last + 1, drop.last + int(cuts[0]) if len(cuts) else stop)
