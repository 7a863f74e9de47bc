"""Which moments end up in the file, and under which timestamps."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from measurements.simulator.options import Camera

PLAYBACK_FPS = 30  # of slowed files
TICKS = 240_000  # a second; 240, 239.76, 480 and 30 fps all fall on whole ticks
EASE_S = 0.6  # of capture, over which an eased export changes speed
PARTLY_SLOW = ("ramped", "eased", "eased_timestamps")


@dataclass(frozen=True)
class SavedFrame:
    time: float  # when it was really taken, or the moment that a blend stands for
    timestamp: int
    between: tuple[float, float] | None = None  # when the two pictures of a blend were taken


def plan_frames(camera: Camera, duration: float, slow: tuple[float, float]) -> list[SavedFrame]:
    """A file that is slow only in part is fully slowed between the times in `slow`."""
    rng = random.Random(f"shots {camera.seed}")
    start = rng.random() / camera.fps
    rate = camera.fps if camera.saving == "real_time" else PLAYBACK_FPS

    def time_of(index: int) -> float:
        return start + index / camera.fps

    frames: list[SavedFrame] = []
    slots = 0.0  # how long the file has played, in frames at `rate`
    for number, index in enumerate(_kept(camera, int(duration * camera.fps), start, slow)):
        lost = any(first <= number < first + count for first, count in camera.dropped)
        lost = (rng.random() < camera.drop_rate or lost) and number > 0
        if not lost:
            gap = sum(seconds for first, seconds in camera.false_gaps if first <= len(frames))
            timestamp = round(slots * TICKS / rate + gap * TICKS)
            taken = index - index % camera.repeat
            if camera.padding == "blend" and taken != index:
                between = time_of(taken), time_of(taken + camera.repeat)
                frames.append(SavedFrame(time_of(index), timestamp, between))
            else:
                frames.append(SavedFrame(time_of(taken), timestamp))
        if not (lost and camera.restamped):
            slots += 1 / _speed(camera, time_of(index), slow) if camera.saving == "eased_timestamps" else 1
    return frames


def _kept(camera: Camera, count: int, start: float, slow: tuple[float, float]) -> Iterator[int]:
    """The camera's frames that an export keeps."""
    stride = max(1, round(camera.fps / PLAYBACK_FPS))
    due = 0.0
    for index in range(count):
        time = start + index / camera.fps
        if camera.saving == "ramped":
            if not index % stride or slow[0] <= time <= slow[1]:
                yield index
        elif index >= round(due):
            yield index
            speed = _speed(camera, time, slow) if camera.saving == "eased" else 1
            due = index + 1 if speed == 1 else due + speed


def _speed(camera: Camera, time: float, slow: tuple[float, float]) -> float:
    """How many of the camera's frames an eased export plays in the time of one."""
    share = min(max(slow[0] - time, time - slow[1], 0) / EASE_S, 1)
    return 1 + max(camera.fps / PLAYBACK_FPS - 1, 0) * share * share * (3 - 2 * share)
