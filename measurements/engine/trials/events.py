"""Find the rise and the landing, each as the first and last game frame that it may be."""

import math

import numpy as np

from measurements.engine.motion import Motion, Stretch
from measurements.engine.results import Bounds

# A change of pose hides the first step. It is a rise if the character then stands this share of its
# next step above the ground, and is none if it stands below the second share.
RISEN, NOT_RISEN = 0.65, 0.35
# A change of pose shifts the match by up to this many character heights, which would pass for a slower step.
POSE_SHIFT = 0.06
# A last step this much shorter than the one before was cut short by the ground.
CLIPPED = 0.7
# The height reached by adding up a flight's steps is good to this share of the character's height.
CHAIN_DOUBT = 0.035
# An event is not looked for across more frames than this, which is most of a jump.
LONGEST_UNSEEN = 30


def find_rise(motion: Motion, climb: Stretch, ground: float | None) -> Bounds:
    """`ground` is the character's standing height, or None if it is not standing."""
    first = _first_real_step(motion, climb)
    speed = float(motion.up[first])
    earliest = latest = first
    for n in range(first - 1, max(first - LONGEST_UNSEEN, 0), -1):
        if motion.cut[n] or (motion.plain[n] and motion.up[n] < motion.still):
            break
        if motion.plain[n]:
            # A squashed character straightening up, or the slow start of a rise.
            if motion.up[n] < NOT_RISEN * speed:
                break
            earliest, latest = n, (n if latest == n + 1 else latest)
        elif not motion.seen[n]:
            earliest = n
        elif not motion.follows[n]:
            # First sight after an absence: only its height tells whether it has left the ground.
            risen = None if ground is None else (motion.height[n] - ground) / speed
            if risen is not None and risen <= NOT_RISEN:
                break
            earliest, latest = n, (n if risen is not None and risen >= RISEN else latest)
        else:
            share = (motion.height[n] - (motion.height[n - 1] if ground is None else ground)) / speed
            # The feet are a rougher witness, so they can cast doubt but decide nothing.
            lifted = (motion.feet[n] - motion.feet[n - 1]) / speed
            if share <= NOT_RISEN and lifted < 1 - NOT_RISEN / 2:
                break
            earliest = n
            if share >= RISEN and lifted > 0 and speed > POSE_SHIFT * motion.size:
                latest = n
            if ground is None:
                break
    if ground is not None and motion.seen[earliest - 1]:
        # Something passing in front can spoil a step while the character is plainly off the ground.
        aloft = max(1 + NOT_RISEN, 2 * POSE_SHIFT * motion.size / speed) * speed
        if motion.height[earliest - 1] - ground > aloft:
            while (
                earliest > max(first - LONGEST_UNSEEN, 2)
                and motion.height[earliest - 1] - ground > NOT_RISEN * speed
            ):
                earliest -= 1
            earliest -= 1
    return earliest, latest


def find_landing(motion: Motion, drop: Stretch, climbed: float | None, ground: float | None) -> Bounds | None:
    """`climbed` is the height left after the drop's last step, from adding up the flight's steps."""
    last = drop.last
    speed = -float(motion.up[last])
    hidden = 0
    while last + hidden + 1 < len(motion) and not motion.plain[last + hidden + 1]:
        hidden += 1
        if motion.cut[last + hidden] or hidden > LONGEST_UNSEEN:
            return None
    if last + hidden + 1 >= len(motion):
        return None
    before = -motion.steps(drop.first, last)[-3:-1].min(initial=0)
    if not hidden or speed < min(CLIPPED * before, before - 1.5 * motion.grain):
        # A last sliver of a step, too short to count as brisk, still means that it was in the air.
        sliver = -motion.up[last + 1] if not hidden else 0
        return last + int(sliver > motion.moved), last + int(sliver > motion.still)
    if ground is None or not motion.seen[last + 1 : last + hidden + 1].all():
        return last, last + hidden

    # Two opinions of how far there was still to fall. One drifts, and the other is shifted by the pose.
    matched = float(motion.height[last] - ground)
    doubt = max(CHAIN_DOUBT * motion.size, 1.0)
    if climbed is None:
        least, most = matched - 2 * POSE_SHIFT * motion.size, matched + 2 * POSE_SHIFT * motion.size
    else:
        least, most = min(climbed - doubt, matched), max(climbed, matched) - doubt / 2
    earliest, latest = (int(np.clip(math.ceil(left / speed), 0, hidden)) for left in (least, most))
    if latest == hidden and most > hidden * speed and motion.up[last + hidden + 1] < -motion.brisk:
        latest += 1  # still sinking when it is next plainly seen
    for ahead in range(max(earliest, 1), latest):
        if motion.seen[last + ahead] and motion.height[last + ahead] <= ground and least < ahead * speed:
            return last + earliest, last + ahead
    return last + earliest, last + latest


def _first_real_step(motion: Motion, climb: Stretch) -> int:
    """Pass over the small steps of a body that stretches before it leaves the ground."""
    early = slice(climb.first, min(climb.first + 6, climb.last) + 1)
    steps = motion.up[early] * motion.plain[early]
    return climb.first + int(np.argmax(steps > NOT_RISEN * steps.max()))


def until_ground(motion: Motion, drop: Stretch) -> Stretch:
    """Leave out the small steps of a body that squashes after it has landed."""
    steps = {n: -motion.up[n] * motion.plain[n] for n in range(drop.first, drop.last + 1)}
    fastest = max(steps.values())
    last = max(n for n, step in steps.items() if step > NOT_RISEN * fastest)
    # A change of pose in the air leaves the pace much as it was, and the fall goes on after it.
    if last + 1 < drop.last and steps[last + 2] > motion.brisk and motion.reposed[last + 1]:
        last += int(abs(motion.up[last + 1] + steps[last]) < (1 - CLIPPED) * steps[last])
    return Stretch(drop.first, last + int(last < drop.last and steps[last + 1] > motion.still))
