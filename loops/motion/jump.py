"""A jump, one height for each game frame. Heights are above the take-off, in heights of the character."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Arc:
    heights: tuple[float, ...]  # the last frame on the ground, then each in the air
    peak: float
    fps: float

    @property
    def airborne(self) -> int:
        return len(self.heights) - 1

    @property
    def top(self) -> int:
        return self.heights.index(max(self.heights))

    @property
    def high_frames(self) -> int:
        return sum(map(self.is_high, self.heights))

    def is_high(self, height: float) -> bool:
        return height > self.peak / 2

    def free_fall(self) -> "Arc":
        """The parabola with this peak that leaves and meets the ground in the same frames."""
        steps = len(self.heights)
        return Arc(
            tuple(4 * self.peak * n * (steps - n) / steps**2 for n in range(steps)), self.peak, self.fps
        )
