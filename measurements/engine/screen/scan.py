"""The ways in which a display may paint, as a rolling shutter sees them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.tuning import TUNING

Direction = Literal["down", "up", "right", "left"]

_LONGEST_SECONDS = 1 / 48  # no display paints more slowly
_FAST_SECONDS = 0.0096
_STEPS = 14


@dataclass(frozen=True)
class Scan:
    axis: int  # 0 across the screen, 1 down it
    seconds: float  # from edge to edge; negative is up or to the left
    shutter_seconds: float  # from the sensor's first row to its last

    @property
    def direction(self) -> Direction:
        directions: tuple[tuple[Direction, Direction], ...] = (("right", "left"), ("down", "up"))
        return directions[self.axis][self.seconds < 0]

    @property
    def is_fast(self) -> bool:
        """Whether it is a display's that refreshes at 100 Hz or more."""
        return abs(self.seconds) < _FAST_SECONDS

    def delays(self, screen: Screen, places: Array) -> Array:
        """How much later than the screen's middle a change at each of `places` is seen, in seconds."""
        size = np.array([screen.width, screen.height])
        rows = screen.sensor_rows(screen.to_stored(np.vstack([places, size / 2])))
        painted = self.seconds * (places[:, self.axis] / size[self.axis] - 0.5)
        return np.asarray(painted - self.shutter_seconds * (rows[:-1] - rows[-1]))

    def cell_delays(self, screen: Screen) -> Array:
        painted = self.seconds * (screen.cell_places[:, self.axis] - 0.5)
        return np.asarray(painted - self.shutter_seconds * (screen.cell_rows - screen.cell_rows.mean()))

    @property
    def likelihood(self) -> float:
        """Nearly 1 for all, so that it decides only where the picture cannot."""
        slowness = (abs(self.seconds) / TUNING.usual_scan_seconds - 1) ** 2
        return 1 - 0.03 * slowness - 0.02 * (self.direction != "down")


def possible_scans(period: float, capture_fps: float) -> list[Scan]:
    longest = min(period, _LONGEST_SECONDS)
    return [
        Scan(axis, float(seconds), TUNING.readout_share / capture_fps)
        for axis in (1, 0)
        for seconds in np.linspace(-longest, longest, 2 * _STEPS + 1)
    ]
