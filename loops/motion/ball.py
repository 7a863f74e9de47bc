"""A ball that bounces for ever. Distances are pixels, measured down from its centre at the top."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(frozen=True)
class Spacing:
    name: str
    fallen: Callable[[float], float]  # share of the drop, from the share of the fall's time
    time_to_halfway: float  # as a share of the fall's time


SPACINGS = {
    "free-fall": Spacing("Free fall", lambda time: time**2, math.sqrt(0.5)),
    "even": Spacing("Even steps", lambda time: time, 0.5),
    "eased": Spacing("Eased at both ends", lambda time: (1 - math.cos(math.pi * time)) / 2, 0.5),
}


@dataclass(frozen=True)
class Pose:
    phase: Literal["fall", "contact", "rise", "hold"]
    depth: float  # of the ball's centre, before any squash
    sink: float = 0.0  # how much lower the squash puts the centre
    width_scale: float = 1.0
    height_scale: float = 1.0
    label: str = ""

    @property
    def centre(self) -> float:
        return self.depth + self.sink


@dataclass(frozen=True)
class Ball:
    frames: int = 24
    fps: float = 12
    drop: float = 288
    radius: float = 12
    squash: float = 0.7  # the height on the floor, as a share of the round ball's
    spacing: str = "free-fall"
    travel: float = 0  # sideways, each frame
    wrap: bool = False  # leave by one edge and come back by the other

    @property
    def falling_frames(self) -> int:
        return self.frames // 2

    @property
    def stretch(self) -> float:
        """The width that keeps the squashed ball's area."""
        return round(1 / self.squash, 2)

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        fallen = SPACINGS[self.spacing].fallen
        depths = [round(self.drop * fallen(n / self.falling_frames), 6) for n in range(self.falling_frames)]
        sink = round(self.radius * (1 - self.squash), 6)
        return (
            Pose("fall", 0.0, label="top"),
            *(Pose("fall", depth) for depth in depths[1:]),
            Pose("contact", self.drop, sink, self.stretch, self.squash, "squash" if sink else "touch"),
            *(Pose("rise", depth) for depth in reversed(depths[1:])),
            # A mirrored bounce uses an even count, so an odd one has a frame left over at the top.
            *[Pose("hold", 0.0, label="top")] * (self.frames % 2),
        )

    @property
    def gaps(self) -> list[float]:
        """From each frame's centre to the next frame's, round the seam too."""
        following = self.poses[1:] + self.poses[:1]
        return [abs(after.centre - pose.centre) for pose, after in zip(self.poses, following, strict=True)]

    @property
    def flight_gaps(self) -> list[float]:
        """The fall's gaps, the last being to the touch and not to the squash."""
        return [self.poses[n + 1].depth - self.poses[n].depth for n in range(self.falling_frames)]

    @property
    def falling_frames_above_halfway(self) -> int:
        return sum(pose.phase == "fall" and pose.depth < self.drop / 2 for pose in self.poses)

    @property
    def fall_seconds(self) -> float:
        return self.falling_frames / self.fps

    @property
    def top_half_seconds(self) -> float:
        return self.fall_seconds * SPACINGS[self.spacing].time_to_halfway
