"""Cut small regions out of decoded frames."""

from dataclasses import dataclass

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.video.capture import Frame

# Video's black: brightness starts at 16, and colour is stored about 128.
BLACK = np.array([16, 128, 128], np.float32)


def transform(matrix: Array, points: object) -> Array:
    moved: Array = cv2.perspectiveTransform(np.array(points, np.float64).reshape(1, -1, 2), matrix)[0]
    return moved


def box_corners(box: tuple[float, float, float, float]) -> list[tuple[float, float]]:
    """Clockwise from the top left."""
    x, y, width, height = box
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def rescaling(factor: float, x: float = 0, y: float = 0) -> Array:
    """From a picture to the part of it that starts at (x, y) and is `factor` times smaller."""
    half = (factor - 1) / 2
    return np.array([[1 / factor, 0, (-x - half) / factor], [0, 1 / factor, (-y - half) / factor], [0, 0, 1]])


def shrink(plane: Array, width: int, height: int) -> Array:
    # Halving has a fast path in OpenCV that other factors lack.
    while plane.shape[1] >= 2 * width and plane.shape[0] >= 2 * height:
        if plane.shape[0] % 2 or plane.shape[1] % 2:
            break
        plane = cv2.resize(plane, (plane.shape[1] // 2, plane.shape[0] // 2), interpolation=cv2.INTER_AREA)
    if plane.shape[:2] == (height, width):
        return plane
    return cv2.resize(plane, (width, height), interpolation=cv2.INTER_AREA)


def stack_colours(luma: Array, blue: Array, red: Array) -> Array:
    """One three-channel picture, with the colour channels stretched to count as much as brightness."""
    return cv2.merge([luma, *(cv2.addWeighted(plane, 2, plane, 0, -128) for plane in (blue, red))])


def eight_bit(plane: Array, peak: int) -> Array:
    return plane if peak == 255 else cv2.convertScaleAbs(plane, alpha=256 / (peak + 1))


@dataclass(frozen=True)
class Cutout:
    """An eight-bit copy of part of a frame, so that the decoder can have its memory back."""

    luma: Array
    blue: Array  # half the size of `luma`, as is `red`
    red: Array


class Region:
    """The upright rectangle of a stored frame that holds `points`, made `factor` times smaller."""

    def __init__(self, frame: Frame, points: Array, factor: int, *, multiple: int = 2) -> None:
        self._factor, self._unit = factor, multiple * factor
        limit = np.array(frame.planes[0].shape[::-1]) // 2 * 2
        # A moving region keeps to a grid of whole units, so it needs a unit to spare.
        size = (np.ceil(np.ptp(points, axis=0) / self._unit).astype(int) + 2) * self._unit
        size = np.minimum(size, limit // self._unit * self._unit)
        self._corner = ((points.min(0) + points.max(0) - size) / 2).tolist()
        self._size, self._furthest = size.tolist(), (limit - size).tolist()
        self.width, self.height = (int(side) for side in size // factor)
        self.move(frame, 0, 0)

    def move(self, frame: Frame, across: float, down: float) -> None:
        """Put the region about so many stored pixels from where it began."""
        left, top = (
            min(max(round((corner + shift) / self._unit) * self._unit, 0), furthest)
            for corner, shift, furthest in zip(self._corner, (across, down), self._furthest, strict=True)
        )
        (width, height), (rows, columns) = self._size, frame.planes[0].shape
        steps = [(round(rows / plane.shape[0]), round(columns / plane.shape[1])) for plane in frame.planes]
        self._parts = [
            (slice(top // y, (top + height) // y), slice(left // x, (left + width) // x)) for y, x in steps
        ]
        self.from_stored = rescaling(self._factor, left, top)  # to the cutout's pixels

    def cut(self, frame: Frame) -> Cutout:
        return Cutout(self.luma(frame), self._plane(frame, 1, 2), self._plane(frame, 2, 2))

    def luma(self, frame: Frame) -> Array:
        return self._plane(frame, 0, 1)

    def _plane(self, frame: Frame, number: int, halved: int) -> Array:
        view = frame.planes[number][self._parts[number]]
        small = eight_bit(shrink(view, self.width // halved, self.height // halved), frame.peak)
        return small.copy() if small is view else small
