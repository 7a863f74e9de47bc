"""Count the frames of visible wind-up before a rise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.motion import POSE_CHANGE, Motion
from measurements.engine.results import Bounds

# A wind-up is this much less like the marked pose than standing is, or this many character heights lower.
UNLIKE_STANDING, DIP = 0.12, 0.03
# Speed alone changes the picture by up to this share of what a new pose does.
BLUR_SHARE = 0.6
# How the character stood is taken from this many frames before the press.
STANDING_FRAMES = 4
# A change of pose at the same lead in this many jumps is no accident of an idle or running animation.
TELLING_JUMPS = 4


@dataclass(frozen=True)
class Lead:
    """From the first game frame after a press to the rise."""

    pressed: int
    rise: int


def find_windups(motion: Motion, leads: Sequence[Lead]) -> list[Bounds]:
    changes = [
        {lead.rise - n for n in range(lead.pressed, lead.rise) if _may_repose(motion, n)} for lead in leads
    ]
    shared = set.intersection(*changes) if len(leads) >= TELLING_JUMPS else None
    found = []
    for lead, own in zip(leads, changes, strict=True):
        differs = _frames_unlike_standing(motion, lead)
        if shared is None:
            found.append(_less_rising_pose(motion, lead, differs))
        elif shared:
            # What every jump shows at the same lead is the jump's; any other change is the animation's.
            found.append(_less_rising_pose(motion, lead, max(shared) if differs in own | {0} else differs))
        else:
            found.append(_less_rising_pose(motion, lead, 0 if _is_animation(differs, changes) else differs))
    unseen = [
        int((~motion.follows[lead.pressed : lead.rise]).any()) * (lead.rise - lead.pressed) for lead in leads
    ]
    return [(0, most) if most else bounds for bounds, most in zip(found, unseen, strict=True)]


def _may_repose(motion: Motion, n: int) -> bool:
    return not motion.plain[n] or abs(motion.unlike[n] - motion.unlike[n - 1]) > UNLIKE_STANDING


def _is_animation(lead: int, changes: Sequence[set[int]]) -> bool:
    """A change that few jumps show at this lead belongs to the idle or the run."""
    return sum(lead in own for own in changes) < len(changes) / 3


def _frames_unlike_standing(motion: Motion, lead: Lead) -> int:
    before = slice(max(lead.pressed - STANDING_FRAMES, 0), lead.pressed + 1)
    frames = slice(lead.pressed, lead.rise)
    differs = (motion.unlike[frames] > motion.unlike[before].max() + UNLIKE_STANDING) | (
        motion.height[frames] < motion.height[before].min() - max(DIP * motion.size, 1)
    )
    return int(np.argmin(np.append(differs[::-1], False)))


def _less_rising_pose(motion: Motion, lead: Lead, differing: int) -> Bounds:
    """The rising pose, shown a frame early, is no wind-up."""
    if not differing:
        return 0, 0
    last = lead.rise - 1
    lower = motion.height[last] < motion.height[lead.pressed] - DIP * motion.size
    if lower and (differing > 1 or motion.reposed[lead.rise : lead.rise + 3].any()):
        return differing, differing  # a crouch, which may be carried into the air
    same = 1
    while same < differing and motion.plain[lead.rise - same]:
        same += 1
    # The rise's speed blurs the character, but that is a smaller change than taking up a pose was.
    share = motion.change[lead.rise] / max(motion.change[lead.rise - differing], POSE_CHANGE)
    if motion.reposed[lead.rise] and share > BLUR_SHARE:
        if abs(motion.unlike[lead.rise] - motion.unlike[last]) > UNLIKE_STANDING / 2:
            return differing, differing
        if share > (1 + BLUR_SHARE) / 2:
            return differing - same, differing
    return differing - same, differing - (same == 1)
