"""The ground. x runs to the right and y up from where the character starts, both to its feet."""

import math
from dataclasses import dataclass

HALF_WIDTH = 4.0  # of the collision box
CLEARANCE = 0.01  # left between the character and a face that stops it


@dataclass(frozen=True)
class Level:
    """Ground that only goes down in the direction of `heading`: step, start, ledge, floor and pit.

    Each part but the start may be missing. Edges are those of the collision boxes.
    """

    heading: int = 1
    ledge: float | None = None
    wall: float | None = None
    step: tuple[float, int] | None = None  # its edge and its height
    floor: tuple[float, int] | None = None  # below the ledge: its far edge and its depth
    home: float | None = None  # where the character comes back after a death. None: it never dies

    @property
    def boundary(self) -> float:
        """The furthest x at which the character has footing before the ledge."""
        return self.heading * math.inf if self.ledge is None else self.footing(self.ledge)

    def footing(self, edge: float) -> float:
        return edge + self.heading * HALF_WIDTH

    def supports(self, x: float) -> bool:
        return (x - self.boundary) * self.heading <= 0

    def ground(self, x: float) -> float:
        under = (height for end, height in self._terraces() if (x - end) * self.heading <= 0)
        return next(under, -math.inf)

    def reach(self, x: float, y: float) -> float:
        """How near to `x` a character at height `y` can come."""
        if self.wall is not None:
            furthest = self.wall - self.heading * HALF_WIDTH
            x = min(x, furthest) if self.heading > 0 else max(x, furthest)
        for end, height in self._terraces():
            if height > y + 1e-9 and (x - end) * self.heading <= 0:
                x = end + self.heading * CLEARANCE
        return x

    def _terraces(self) -> list[tuple[float, float]]:
        """Where the footing on each ends, and its height, from the top down."""
        above = [(self.footing(self.step[0]), float(self.step[1]))] if self.step else []
        below = [(self.footing(self.floor[0]), float(-self.floor[1]))] if self.floor else []
        return [*above, (self.boundary, 0.0), *below]
