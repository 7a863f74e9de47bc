"""A jump, one height for each game frame. Heights are above the take-off, in heights of the character."""

from dataclasses import dataclass

# How far a height read from video may be out: about a pixel of a small sprite, or what a new pose shifts.
READING_DOUBT = 0.06


@dataclass(frozen=True)
class Arc:
    heights: tuple[float, ...]  # the last frame on the ground, then each in the air
    peak: float
    fps: float
    doubt: float = 0

    @property
    def airborne(self) -> int:
        return len(self.heights) - 1

    @property
    def top(self) -> int:
        return self.heights.index(max(self.heights))

    @property
    def high_frames(self) -> tuple[int, int]:
        """The least and the most frames that may sit in the top half."""
        sides = [self.is_high(height) for height in self.heights[1:]]
        return sides.count(True), len(sides) - sides.count(False)

    def is_high(self, height: float) -> bool | None:
        """None where the height is too near halfway to tell."""
        above = height - self.peak / 2
        return None if height and abs(above) < self.doubt else above > 0

    def free_fall(self) -> "Arc":
        """The parabola with this peak that leaves and meets the ground in the same frames."""
        steps = len(self.heights)
        return Arc(
            tuple(4 * self.peak * n * (steps - n) / steps**2 for n in range(steps)), self.peak, self.fps
        )
