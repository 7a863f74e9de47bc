"""Fit the take-off: on the ground until some frame, and rising from then on."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.costs import Costs, squared
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.tuning import TUNING

_FLIGHT_FRAMES = 4  # in which the flying pose is placed against the ground


def fit_rise(motion: Motion, climb: Stretch, ground: float | None) -> Costs:
    """`ground` is the character's standing height, or None if it is not standing."""
    first = climb.first
    speed, gravity = motion.trend(first, min(first + TUNING.gravity_frames, climb.last), first)
    speed = max(speed, motion.brisk)
    earliest = _earliest(motion, first, speed, ground)
    # A cut just before the climb may have hidden its first step.
    is_after_cut = earliest > 1 and bool(motion.cut[earliest - 1])
    earliest -= is_after_cut
    frames = np.arange(earliest, first + 1)
    expected = speed + min(max(-gravity, 0), speed / 4) * (first - frames)
    # A row for each frame that may be the rise: whether each frame is then in the air.
    aloft = frames >= frames[:, None]

    shares = motion.up[frames] / expected
    as_rise = squared(np.maximum(1 - TUNING.stretch_share - shares, 0), TUNING.stretch_share / 3)
    as_ground = squared(np.maximum(shares - TUNING.stretch_share / 2, 0), TUNING.stretch_share / 4)
    plain = motion.plain[frames] & (frames < first)
    costs = (np.where(aloft, as_rise, as_ground) * plain).sum(1)
    unseen = int(np.count_nonzero(~motion.seen[max(earliest - 1, 0) : first + 1]))
    hidden = ~motion.plain[frames]
    # Straight after a landing on new ground, there is no standing height to go by.
    has_landed = ground is None and hidden.sum() > 1 and motion.up[earliest - 1] < -speed / 2
    is_blind = unseen and (ground is None or not motion.is_briefly_hidden(earliest - 1, first))
    if is_blind or is_after_cut or not hidden.any() or has_landed:
        return Costs(earliest, costs, unseen)

    # A change of pose hides a step, but the flying pose stands as high as the steps so far have taken it.
    steps = np.where(hidden, expected, motion.up[frames])
    sinking = min(float(motion.up[earliest - 1]), 0) if ground is None and motion.plain[earliest - 1] else 0
    climbed = np.where(aloft, steps, sinking).sum(1)
    scale = max(motion.pose_shift, speed / 14)
    base = motion.height[earliest - 1] if ground is None else ground
    by_body = np.abs(_height_at(motion, motion.height, climb) - base - climbed) / scale
    by_feet = np.abs(_height_at(motion, motion.feet, climb) - motion.feet[earliest - 1] - climbed) / scale
    by_body -= by_body.min()
    # The feet are a rougher witness, so they can cast doubt but decide nothing.
    if (by_feet[by_body.argmin()] - by_feet.min()) * scale > (1 - TUNING.stretch_share) * speed:
        by_body[by_feet.argmin()] = min(by_body[by_feet.argmin()], TUNING.margin / 2)
    return Costs(earliest, costs + by_body, is_firm=ground is not None)


def _earliest(motion: Motion, first: int, speed: float, ground: float | None) -> int:
    """The first frame after the character was last plainly not rising."""
    n = first - 1
    while n > max(first - TUNING.longest_unseen, 0) and not motion.cut[n]:
        # Something passing in front can spoil a step while the character is plainly off the ground.
        high = max((1 + TUNING.stretch_share) * speed, 2 * TUNING.most_pose_shift * motion.size)
        is_aloft = (
            ground is not None
            and motion.height[n] - ground > high
            and motion.height[n - 1] - ground > speed / 2
        )
        if motion.plain[n] and motion.up[n] < TUNING.stretch_share * speed / 2 and not is_aloft:
            break
        n -= 1
    return n + 1


def _height_at(motion: Motion, heights: Array, climb: Stretch) -> float:
    """At the climb's first frame, by that and the next few, since one match may be astray."""
    last = min(climb.first + _FLIGHT_FRAMES - 1, climb.last)
    frames = slice(climb.first, last + 1)
    steps = motion.steps(climb.first, last)
    same_pose = np.logical_and.accumulate(motion.plain[frames])
    return float(np.median((heights[frames] - np.cumsum(steps) + steps[0])[same_pose]))
