"""Count the frames of visible wind-up before a rise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.events.motion import Motion
from measurements.engine.events.tuning import TUNING
from measurements.engine.results import Bounds

# How the character stood is taken from this many frames before the press.
_STANDING_FRAMES = 4


@dataclass(frozen=True)
class Lead:
    """From the first game frame after a press to the rise."""

    pressed: int
    rise: int


def find_windups(motion: Motion, leads: Sequence[Lead]) -> list[Bounds]:
    clear = [lead for lead in leads if motion.follows[max(lead.pressed - 1, 0) : lead.rise + 1].all()]
    differing = dict(zip(clear, _differing_frames(motion, clear), strict=True))
    unsure = _maybe_idle(motion, differing)
    posed = [(lead, count) for lead, count in differing.items() if count and lead not in unsure]
    is_rising_pose = _is_rising_pose(motion, posed) if posed else False
    found = []
    for lead in leads:
        count = differing.get(lead)
        if count is None:
            found.append((0, lead.rise - lead.pressed))
        elif lead in unsure:
            found.append((0, count))
        elif not count or is_rising_pose is False:
            found.append((count, count))
        else:
            held = next(n for n in range(1, count + 1) if n == count or not motion.one_pose[lead.rise - n])
            # The rising pose, shown a frame early, is no wind-up. Shown for longer, it may be.
            found.append((count - held, count - (is_rising_pose is True and held == 1)))
    return found


def _maybe_idle(motion: Motion, counts: Mapping[Lead, int]) -> set[Lead]:
    """An idle bob comes just before some jumps by chance. A wind-up comes before nearly all."""
    is_usual = sum(map(bool, counts.values())) > TUNING.usual_windup * len(counts)
    return {
        lead for lead, count in counts.items() if count and motion.may_bob[lead.rise - count] and not is_usual
    }


def _differing_frames(motion: Motion, leads: Sequence[Lead]) -> list[int]:
    """How long before each rise the character stops looking as it did."""
    changes = [
        {lead.rise - n for n in range(lead.pressed, lead.rise) if _may_repose(motion, n)} for lead in leads
    ]
    counts = [_frames_unlike_standing(motion, lead) for lead in leads]
    if len(leads) < TUNING.telling_jumps:
        return counts
    # What every jump shows at the same lead is the jump's. What few show belongs to the idle or the run.
    if shared := set.intersection(*changes):
        return [
            max(shared) if count in own | {0} else count for count, own in zip(counts, changes, strict=True)
        ]
    return [count * (sum(count in own for own in changes) >= len(changes) / 3) for count in counts]


def _may_repose(motion: Motion, n: int) -> bool:
    return not motion.one_pose[n] or abs(motion.unlike[n] - motion.unlike[n - 1]) > TUNING.unlike_standing


def _frames_unlike_standing(motion: Motion, lead: Lead) -> int:
    before = slice(max(lead.pressed - _STANDING_FRAMES, 0), max(lead.pressed, 1))
    frames = slice(lead.pressed, lead.rise)
    differs = (motion.unlike[frames] > motion.unlike[before].max() + TUNING.unlike_standing) | (
        motion.height[frames] < motion.height[before].min() - max(TUNING.dip_share * motion.size, 1)
    )
    return int(np.argmin(np.append(differs[::-1], False)))


def _is_rising_pose(motion: Motion, posed: Sequence[tuple[Lead, int]]) -> bool | None:
    """Whether the pose before the rise is the rise's own. Every jump shows it, so all have a say."""
    pressed, rise, count = np.array([(lead.pressed, lead.rise, count) for lead, count in posed]).T
    lowered = np.median(motion.height[pressed - 1] - motion.height[rise - 1])
    changes_soon = np.mean([motion.reposed[n : n + 3].any() for n in rise]) > 0.5
    if lowered > TUNING.dip_share * motion.size and (count.max() > 1 or changes_soon):
        return False  # a crouch, which may be carried into the air
    # The rise's speed blurs the character, but that is a smaller change than taking up a pose was.
    share = np.median(motion.change[rise] / np.maximum(motion.change[rise - count], TUNING.pose_change))
    if motion.reposed[rise].mean() < 0.5 or share < TUNING.blur_share:
        return True
    # Slow pixels spread one change of pose over two frames. A body that stands taller is not winding up.
    if lowered < -TUNING.dip_share * motion.size / 2 and count.max() == 1:
        return True
    if abs(np.median(motion.unlike[rise] - motion.unlike[rise - 1])) > TUNING.unlike_standing / 2:
        return False
    # A pose that is held, and then left by as great a change as it was taken up with, is not the rise's.
    if count.min() > 1 and share > TUNING.new_pose_share:
        return False
    return True if share < (1 + TUNING.blur_share) / 2 else None
