"""Find the flights roughly: each climb with the drop after it, and the ground at either end."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.tuning import TUNING

_SINKING_FRAMES = 10
_LAUNCH_FRAMES = 6
_SPRING_FRAMES = 2


@dataclass(frozen=True)
class RoughFlight:
    """A fall from a ledge has no climb, and a jump that is not seen to come down has no drop."""

    climb: Stretch | None
    drop: Stretch | None
    ground: float | None  # the standing height at the take-off
    floor: float | None  # and at the landing


def find_arcs(motion: Motion, fps: float) -> list[RoughFlight]:
    stretches = sorted(
        [(climb.first, True, _from_launch(motion, climb)) for climb in motion.climbs]
        + [(drop.first, False, _until_ground(motion, drop)) for drop in motion.drops],
        key=lambda item: item[:2],
    )
    standing = max(round(TUNING.standing_seconds * fps), 3)
    arcs: list[RoughFlight] = []
    for at, (_, climbs, stretch) in enumerate(stretches):
        before = arcs[-1] if arcs else None
        if before and before.drop is stretch:
            continue
        later = [*stretches[at + 1 : at + 3], (len(motion), True, stretch), (len(motion), True, stretch)]
        if not climbs:
            arcs.append(
                RoughFlight(None, stretch, None, _ground_after(motion, stretch, later[0][0], standing))
            )
            continue
        ground, (_, climbs_again, drop) = _ground_before(motion, stretch, before, standing), later[0]
        stretch = _from_ground(motion, stretch, ground)
        if (
            climbs_again
            or np.count_nonzero(~motion.adrift[stretch.last : drop.first]) > TUNING.longest_hang_seconds * fps
            or drop.first - stretch.last > TUNING.longest_blind_seconds * fps
            or motion.cut[stretch.last : drop.first].any()
        ):
            arcs.append(RoughFlight(stretch, None, ground, None))
            continue
        floor = _ground_after(motion, drop, later[1][0], standing)
        if (
            ground is not None
            and abs(motion.height[drop.last] - ground) < motion.size
            and (floor is None or abs(floor - ground) < TUNING.other_ground_share * motion.size)
        ):
            floor = ground
        arcs.append(RoughFlight(stretch, drop, ground, floor))
    return arcs


def _from_launch(motion: Motion, climb: Stretch) -> Stretch:
    """Pass over the small steps of a body that stretches before it leaves the ground."""
    early = slice(climb.first, min(climb.first + _LAUNCH_FRAMES, climb.last) + 1)
    steps = motion.up[early] * motion.plain[early]
    return Stretch(climb.first + int(np.argmax(steps > TUNING.stretch_share * steps.max())), climb.last)


def _from_ground(motion: Motion, climb: Stretch, ground: float | None) -> Stretch:
    """Pass over a body that springs up from a squash, and then stands before it leaves the ground."""
    for pause in range(climb.first + 1, min(climb.first + _SPRING_FRAMES, climb.last - 1) + 1):
        risen = float(motion.up[climb.first : pause].sum())
        # A game that stalls just after a take-off pauses too, but in the air.
        aloft = motion.feet[pause] - motion.feet[climb.first - 1]
        if ground is not None:
            aloft = motion.height[pause] - ground
        if motion.follows[pause] and abs(motion.up[pause]) < risen / 4 and aloft < risen / 2:
            after = pause + 1 + np.flatnonzero(motion.plain[pause + 1 : climb.last + 1])
            return _from_launch(motion, Stretch(int(after[0]), climb.last))
    return climb


def _until_ground(motion: Motion, drop: Stretch) -> Stretch:
    """Leave out the small steps of a body that is stopped by the ground, or squashes after it."""
    frames = np.arange(drop.first, drop.last + 1)
    steps = -motion.up[frames] * motion.plain[frames]
    return Stretch(drop.first, int(frames[steps > TUNING.stretch_share * steps.max()][-1]))


def _level(motion: Motion, first: int, stop: int) -> float | None:
    frames = np.arange(max(first, 0), max(stop, 0))
    frames = frames[motion.one_pose[frames] & (np.abs(motion.up[frames]) < motion.brisk)]
    if len(frames) < 2:
        return None
    # Crouches and squashes are unlike the marked pose, and lower.
    upright = frames[motion.unlike[frames] <= np.quantile(motion.unlike[frames], 0.34)]
    return float(np.median(motion.height[upright]))


def _is_sinking(motion: Motion, frame: int) -> bool:
    """A jump just after a ledge starts from below it. A crouch sinks too, but its feet stay put."""
    frames = np.arange(max(frame - _SINKING_FRAMES, 1), frame)
    frames = frames[motion.calm[frames]]
    sunk = max(motion.up[frames].sum(), (motion.feet[frames] - motion.feet[frames - 1]).sum())
    return bool(sunk < -max(2 * motion.moved, TUNING.most_pose_shift * motion.size))


def _ground_before(motion: Motion, climb: Stretch, before: RoughFlight | None, standing: int) -> float | None:
    first = climb.first - standing
    first += int(np.flatnonzero(motion.cut[max(first, 0) : climb.first]).max(initial=0))
    ended = before and (before.drop or before.climb)
    if not before or not ended or ended.last < first:
        return None if _is_sinking(motion, climb.first) else _level(motion, first, climb.first - 1)
    # Straight after a landing there is no upright pose to go by, so the ground is the last jump's.
    between = slice(ended.last, climb.first)
    lowest = motion.height[between].min(initial=np.inf)
    # Dust can hide the one frame in which it touches down.
    reach = TUNING.other_ground_share * motion.size + abs(motion.up[ended.last]) * (
        not motion.seen[between].all()
    )
    if before.drop and before.ground is not None and abs(lowest - before.ground) < reach:
        return before.ground
    return _level(motion, ended.last + 2, climb.first - 1)


def _ground_after(motion: Motion, drop: Stretch, until: int, standing: int) -> float | None:
    stop = min(drop.last + standing, until - 1)
    cuts = np.flatnonzero(motion.cut[drop.last : stop])
    return _level(motion, drop.last + 1, drop.last + int(cuts[0]) if len(cuts) else stop)
