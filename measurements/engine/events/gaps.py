"""Tell a gap in a file's timestamps from a gap in its pictures."""

from dataclasses import replace

from measurements.engine.events.motion import Motion
from measurements.engine.observation import TimeFault

_BESIDE = 2  # frames on each side, from which the pace is taken


def judge_gap(motion: Motion, fault: TimeFault) -> TimeFault:
    """Where two files were joined, the stamps may leap though the character carries straight on."""
    first, last = motion.frame_at(fault.start) - 2, motion.frame_at(fault.end) + 1
    if fault.kind != "gap" or first < _BESIDE or last + _BESIDE >= len(motion):
        return fault
    before, after = motion.steps(first - _BESIDE + 1, first), motion.steps(last + 1, last + _BESIDE)
    pace = float(before.mean() + after.mean()) / 2
    if not motion.seen[[first, last]].all() or abs(pace) < motion.brisk or before[-1] * after[0] <= 0:
        return fault
    frames_moved = (motion.height[last] - motion.height[first]) / pace
    return (
        replace(fault, kind="false_gap") if abs(last - first - fault.frames - frames_moved) < 0.5 else fault
    )
