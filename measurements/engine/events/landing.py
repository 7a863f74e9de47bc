"""Fit the landing: falling freely until some frame, whose step the ground cuts short, and then at rest."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.arcs import RoughFlight
from measurements.engine.events.costs import Costs, squared
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.tuning import TUNING
from measurements.engine.results import Span

# The shares of a whole step that a hidden last step may be.
_LAST_STEP = np.linspace(0.08, 1, 12)
# A body may sink as it squashes, so a plain step down after the landing costs no more than this.
_SQUASH_COST = 7.0


def fit_landing(motion: Motion, arc: RoughFlight, drop: Stretch, climbed: Span | None) -> Costs | None:
    """`climbed` is the height above the floor at the drop's last step, from adding up the flight's steps."""
    last = end = drop.last
    # As far as the first plain step that is no fall.
    while end + 1 < len(motion) and (end == last or not motion.plain[end] or motion.up[end] < -motion.moved):
        end += 1
        if motion.cut[end] or end - last > TUNING.longest_unseen:
            return None
    if end == last or not motion.plain[end]:
        return None
    frames = np.arange(last, max(end, last + 1 + (abs(motion.up[end]) > motion.still > motion.up[end])))
    speed, gravity = motion.trend(
        max(last - TUNING.gravity_frames, drop.first), max(last - 1, drop.first), last
    )
    free = max(-speed, motion.brisk) + np.clip(-gravity, 0, -speed / 4 if speed < 0 else 0) * (frames - last)

    downs, plain = -motion.up[frames], motion.plain[frames]
    doubts = TUNING.heavy_tails * motion.doubt[frames]
    as_falling = squared(np.maximum(free - motion.rounding - downs, 0), np.hypot(doubts, 0.1 * free))
    as_landing = squared(np.maximum(motion.moved + motion.still - downs, 0), doubts)
    as_resting = np.minimum(
        squared(np.maximum(downs, 0), doubts), _SQUASH_COST + 8 * np.maximum(downs, 0) / free
    )
    # A row for each frame that may be the landing.
    order = np.sign(frames - frames[:, None])
    costs = (np.choose(order + 1, [as_falling, as_landing, as_resting]) * plain).sum(1)
    unseen = int(np.count_nonzero(~motion.seen[last : end + 1]))
    # Dust can hide the character for a moment, but how far it had to fall was seen.
    if plain.all() or (unseen and (arc.floor is None or not motion.is_briefly_hidden(last, end))):
        return Costs(last, costs, unseen)
    if arc.floor is None:
        return Costs(last, costs, is_firm=False)
    steps = np.where(plain, downs, free)
    costs += [_by_height(motion, arc.floor, frames[: at + 1], steps, climbed) for at in range(len(frames))]
    if len(frames) > 1 and free[0] - downs[0] < motion.moved and _is_squashed(motion, last + 1, arc.floor):
        # A whole step can end a hair above the ground, and a squash starts as the game finds it.
        costs[1] = min(costs[1], costs[0] + TUNING.margin / 2)
    return Costs(last, costs, is_firm=climbed is not None)


def _is_squashed(motion: Motion, frame: int, floor: float) -> bool:
    is_unlike = motion.unlike[frame] > motion.unlike[frame - 1] + TUNING.unlike_standing
    return bool(
        motion.reposed[frame] and is_unlike and motion.height[frame] < floor - TUNING.dip_share * motion.size
    )


def _by_height(motion: Motion, floor: float, frames: Array, steps: Array, climbed: Span | None) -> float:
    """The cost of landing in the last of `frames`, by how far there was still to fall in the first."""
    last, landing = int(frames[0]), int(frames[-1])
    shares = np.ones(1) if motion.plain[landing] else _LAST_STEP
    left = steps[1 : len(frames) - 1].sum() + shares * steps[len(frames) - 1] * (landing > last)
    # Two witnesses: one drifts, and the other is shifted by the pose.
    pose = 2 * motion.pose_shift
    seen = motion.height[last] - floor
    furthest = 2 * motion.most_pose_shift + motion.rounding
    costs = np.abs(seen - left) / (pose if climbed is not None else 1.5 * pose)
    costs += np.maximum(np.abs(seen - left) - furthest + pose, 0) / motion.pose_shift
    if climbed is not None:
        missed = np.abs(np.clip(left, *climbed) - left)
        by_steps = missed / max(TUNING.chain_share * motion.size, motion.rounding / 2, 0.35)
        # Where they are further apart than a pose accounts for, either may be the one that is misled.
        are_at_odds = abs(np.clip(seen, *climbed) - seen) > furthest
        costs = np.minimum(costs, by_steps) if are_at_odds else costs + by_steps
    for n, fallen in zip(frames[1:-1], np.cumsum(steps[1:]), strict=False):
        # In the air, it is not seen as low as the ground.
        costs += np.maximum(left - fallen - (motion.height[n] - floor), 0) / (2 * pose) * motion.seen[n]
    return float(costs.min() - 2 * np.log(np.mean(np.exp((costs.min() - costs) / 2))))
