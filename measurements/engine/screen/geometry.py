"""The screen's place in the marked frame, and the squared-up coordinates that tracking uses."""

import copy
import math

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.lens import Lens
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.regions import transform

# Timing is worked out on a grid of this many cells each way. Within one, a scan takes about a millisecond.
CELLS = 16
THUMBNAIL = (10 * CELLS, 6 * CELLS)
_MARGIN_PX = 48  # of the map, for patches that reach past the screen's edge
_MAP_STEP = 4


class Screen:
    """`corners` and `character` are stored pixels: the screen clockwise from its top left, and the box."""

    def __init__(self, corners: Array, character: Array, lens: Lens, most_pixels: float = math.inf) -> None:
        self.lens = lens
        top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        wide, tall = (top + bottom) / 2, (left + right) / 2
        character_px = math.sqrt(float(np.prod(np.ptp(character, axis=0))))
        self.factor = 1
        while character_px / (
            2 * self.factor
        ) >= TUNING.least_character_px or wide * tall / self.factor**2 > min(
            most_pixels, TUNING.most_screen_pixels
        ):
            self.factor *= 2
        self.width, self.height = max(round(wide / self.factor), CELLS), max(round(tall / self.factor), CELLS)
        size = np.array([self.width, self.height])
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size - 0.5
        self._to_straight = cv2.getPerspectiveTransform(
            square.astype(np.float32), lens.straighten(corners).astype(np.float32)
        )
        along = np.linspace(0, 1, 8, endpoint=False)[:, None]
        sides = [a + along * (b - a) for a, b in zip(square, np.roll(square, -1, axis=0), strict=True)]
        self.outline = self.to_stored(np.concatenate(sides))

        middles = self.from_stored((character + np.roll(character, -1, axis=0)) / 2)
        self.character_centre: Array = middles.mean(0)
        self.character_size: Array = np.maximum(np.ptp(middles, axis=0), 6)

        self._map = self._whole_map()
        self.thumbnail_map = self.to_stored(_grid(*THUMBNAIL) * size - 0.5).astype(np.float32)
        self.cell_places = _grid(CELLS, CELLS).reshape(-1, 2)
        self.cell_rows = self.sensor_rows(self.to_stored(self.cell_places * size))

    def with_character(self, centre: Array, size: Array) -> "Screen":
        other = copy.copy(self)
        other.character_centre, other.character_size = centre, np.maximum(size, 6)
        return other

    def to_stored(self, points: Array) -> Array:
        return self.lens.bend(transform(self._to_straight, points)).reshape(np.shape(points))

    def from_stored(self, points: Array) -> Array:
        return transform(np.linalg.inv(self._to_straight), self.lens.straighten(points))

    def sensor_rows(self, stored: Array) -> Array:
        """How far through its reading the rolling shutter is at these points, from 0 to 1."""
        return np.asarray(stored[..., 1] / self.lens.size[1])

    def map(self, left: int, top: int, width: int, height: int) -> Array:
        """The stored position of each pixel of a patch."""
        left, top = left + _MARGIN_PX, top + _MARGIN_PX
        rows, columns = self._map.shape[:2]
        if left >= 0 and top >= 0 and left + width <= columns and top + height <= rows:
            return self._map[top : top + height, left : left + width]
        some = self._map.take(np.arange(top, top + height), axis=0, mode="clip")
        return some.take(np.arange(left, left + width), axis=1, mode="clip")

    def _whole_map(self) -> Array:
        # The map is smooth, so it is worked out on a coarse grid and enlarged.
        columns, rows = (-(-(side + 2 * _MARGIN_PX) // _MAP_STEP) for side in (self.width, self.height))
        size = (columns * _MAP_STEP, rows * _MAP_STEP)
        coarse = self.to_stored(_grid(columns, rows) * size - 0.5 - _MARGIN_PX)
        return cv2.resize(coarse.astype(np.float32), size, interpolation=cv2.INTER_LINEAR)


def _grid(columns: int, rows: int) -> Array:
    """The middles of equal cells, as shares of the width and the height."""
    return np.dstack(np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows))
