"""The screen's place in the frame, and the squared-up coordinates that tracking uses."""

import math

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.pixels.regions import Region, rescaling, shrink, transform
from measurements.engine.setup import Setup
from measurements.engine.video.capture import Capture

# Shrinking stops before the character is smaller than this: a one-pixel step must stay visible.
LEAST_CHARACTER_PX = 34
# A second of frames is held at this size at most, which bounds memory whatever the video's size.
MOST_SCREEN_PIXELS = 600_000
# Rows in one band change within a millisecond of each other.
BANDS = 24
THUMBNAIL_FACTOR = 4


class Screen:
    def __init__(self, capture: Capture, setup: Setup) -> None:
        corners = np.array(setup.screen, np.float64)
        top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        wide, tall = (top + bottom) / 2, (left + right) / 2
        x, y, w, h = setup.character.box
        factor = 1
        while (
            math.sqrt(w * h) / (2 * factor) >= LEAST_CHARACTER_PX
            or wide * tall / factor**2 > MOST_SCREEN_PIXELS
        ):
            factor *= 2
        self.width, self.height = max(round(wide / factor), BANDS), max(round(tall / factor), BANDS)
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (self.width, self.height) - 0.5
        self.to_picture = cv2.getPerspectiveTransform(square.astype(np.float32), corners.astype(np.float32))
        self.region = Region(capture, corners, factor, multiple=THUMBNAIL_FACTOR)
        self.to_region = self.region.from_picture @ self.to_picture

        sides = [(x, y + h / 2), (x + w, y + h / 2), (x + w / 2, y), (x + w / 2, y + h)]
        marked = transform(np.linalg.inv(self.to_picture), sides)
        self.character_centre: Array = marked.mean(0)
        self.character_size: Array = np.maximum(np.ptp(marked, axis=0), 6)

        self.band_depths = (np.arange(BANDS) + 0.5) / BANDS
        self.band_of_pixel = self._map_bands()

    def thumbnail(self, luma: Array) -> Array:
        return shrink(luma, self.region.width // THUMBNAIL_FACTOR, self.region.height // THUMBNAIL_FACTOR)

    def band(self, row: float) -> int:
        return min(max(int((row + 0.5) * BANDS / self.height), 0), BANDS - 1)

    def _map_bands(self) -> Array:
        """The band that each pixel of a thumbnail lies in, or BANDS for those beside the screen."""
        rows, columns = np.indices(
            (self.region.height // THUMBNAIL_FACTOR, self.region.width // THUMBNAIL_FACTOR)
        )
        to_screen = np.linalg.inv(rescaling(THUMBNAIL_FACTOR) @ self.to_region)
        x, y = transform(to_screen, np.dstack([columns, rows])).T
        inside = (x > 2) & (x < self.width - 3) & (y > 2) & (y < self.height - 3)
        return np.where(inside, y * BANDS // self.height, BANDS).astype(np.intp).reshape(rows.shape)
