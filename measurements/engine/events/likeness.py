"""Find the flights that are the same jump over again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.arcs import RoughFlight
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.tuning import TUNING

_SHIFTS = np.arange(-3, 4)
_MOST_COMPARED = 24  # groups, the largest first: ordinary play makes many flights that are like no other


@dataclass
class Group:
    """Places in the list of arcs, and how many frames later each arc is than the first."""

    members: list[int] = field(default_factory=list)
    shifts: list[int] = field(default_factory=list)


def group_arcs(motion: Motion, arcs: Sequence[RoughFlight]) -> list[Group]:
    whole = {at: (arc.climb, arc.drop) for at, arc in enumerate(arcs) if arc.climb and arc.drop}
    groups: list[Group] = []
    # The best seen flight leads its group.
    for at in sorted(whole, key=lambda at: -motion.plain[whole[at][0].first : whole[at][1].last + 1].mean()):
        for group in sorted(groups, key=lambda group: -len(group.members))[:_MOST_COMPARED]:
            if (shift := _shift(motion, whole[group.members[0]], whole[at])) is not None:
                break
        else:
            group, shift = Group(), 0
            groups.append(group)
        group.members.append(at)
        group.shifts.append(shift)
    return groups + [Group([at], [0]) for at in range(len(arcs)) if at not in whole]


def _shift(motion: Motion, one: tuple[Stretch, Stretch], other: tuple[Stretch, Stretch]) -> int | None:
    """How much later the other flight is, if its rise and its fall both fit at that distance."""
    top = (one[0].last + one[1].first) // 2
    shifts = (other[0].last + other[1].first) // 2 - top + _SHIFTS
    frames = np.arange(one[0].first - len(_SHIFTS), one[1].last + len(_SHIFTS) + 1)
    frames = frames[(frames >= 0) & (frames < len(motion))]
    others = np.clip(frames + shifts[:, None], 0, len(motion) - 1)
    # With no ground in sight at the top, the rise and the fall are all that there is to compare.
    flying = (_within(frames, one) | _within(others, other)) & ~motion.adrift[frames] & ~motion.adrift[others]
    both = flying & motion.plain[frames] & motion.plain[others]
    misses = (motion.up[frames] - motion.up[others]) * both
    # The same jump from another part of a pixel is rounded differently.
    doubts = np.hypot(
        np.hypot(motion.doubt[frames], motion.doubt[others]) * TUNING.heavy_tails, motion.rounding / 2
    )
    costs = np.minimum((misses / doubts) ** 2, TUNING.most_cost)
    best = int(np.argmin(costs.sum(1) / np.maximum(both.sum(1), 1)))
    if both[best].sum() < TUNING.least_seen_alike * flying[best].sum():
        return None
    for half in (frames <= top, frames > top):
        means = costs[:, half].sum(1) / np.maximum(both[:, half].sum(1), 1)
        count = int(both[best, half].sum())
        if (
            count < 3
            or (means[best] - means.min()) * count > TUNING.margin
            or np.median(costs[best, half & both[best]]) > 2
        ):
            return None
    if np.count_nonzero(costs[best] >= TUNING.most_cost) > max(TUNING.most_unlike * both[best].sum(), 2):
        return None
    # A picture taken a moment early or late puts one height out. A stall or a skip puts all the rest out.
    apart = np.pad(np.cumsum(misses[best, both[best]]), (2, 1), "edge")
    apart[:2] = 0
    apart = np.median(np.lib.stride_tricks.sliding_window_view(apart, 3), axis=1)
    drift = (
        motion.rounding
        + 2 * motion.hidden_bob
        + TUNING.drift_share * motion.size
        + 4 * np.median(motion.doubt[frames])
    )
    return (
        int(shifts[best])
        if np.ptp(apart) < min(drift, 0.7 * np.abs(motion.up[frames][both[best]]).max())
        else None
    )


def _within(frames: Array, flight: tuple[Stretch, Stretch]) -> Array:
    return np.asarray((frames >= flight[0].first) & (frames <= flight[1].last))
