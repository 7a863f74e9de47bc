"""Cut small regions out of decoded frames."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.video.capture import Capture, Frame

Planes = tuple[Array, Array, Array]


def transform(matrix: Array, points: object) -> Array:
    moved: Array = cv2.perspectiveTransform(np.array(points, np.float64).reshape(1, -1, 2), matrix)[0]
    return moved


def rescaling(factor: float, x: float = 0, y: float = 0) -> Array:
    """From a picture to the part of it that starts at (x, y) and is `factor` times smaller."""
    half = (factor - 1) / 2
    return np.asarray(np.array([[1, 0, -x - half], [0, 1, -y - half], [0, 0, factor]]) / factor)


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


class Region:
    """The upright rectangle of the stored frame that holds `corners`, made `factor` times smaller."""

    def __init__(self, capture: Capture, corners: object, factor: int, *, multiple: int = 2) -> None:
        stored = transform(capture.to_stored, corners)
        far = transform(capture.to_stored, [(0, 0), (capture.width - 1, capture.height - 1)]).max(0)
        limit = (np.round(far).astype(int) + 1) // 2 * 2
        unit = multiple * factor
        size = np.ceil((np.ptp(stored, axis=0) + 2) / unit).astype(int) * unit
        size = np.minimum(size, limit // unit * unit)
        origin = np.clip(np.floor(stored.min(0) / 2).astype(int) * 2, 0, limit - size)
        self._bounds = (*map(int, origin), *map(int, origin + size))
        self.width, self.height = (int(side) for side in size // factor)
        self.from_picture = rescaling(factor, *origin) @ capture.to_stored

    def cut(self, frame: Frame) -> Planes:
        """Eight-bit copies, with the colour planes at half size."""
        return self._cut(frame, 0), self._cut(frame, 1), self._cut(frame, 2)

    def _cut(self, frame: Frame, index: int) -> Array:
        plane, (left, top, right, bottom) = frame.planes[index], self._bounds
        rows, columns = frame.planes[0].shape
        down, across = round(rows / plane.shape[0]), round(columns / plane.shape[1])
        part = plane[top // down : bottom // down, left // across : right // across]
        halved = 2 if index else 1
        small = shrink(part, self.width // halved, self.height // halved)
        if frame.peak != 255:
            return cv2.convertScaleAbs(small, alpha=256 / (frame.peak + 1))
        return small.copy() if small is part else small
