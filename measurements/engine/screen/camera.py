"""The camera's path through the capture, kept for what is drawn on the video and said about the filming."""

from array import array

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.registration import Placement
from measurements.engine.trace import CameraPath

_EVERY = 4  # frames


class CameraLog:
    def __init__(self, to_stored: Array) -> None:
        self._to_stored, self._to_picture = to_stored, np.linalg.inv(to_stored)
        self._frames, self._matrices, self._found = array("l"), array("d"), array("B")

    def add(self, index: int, placement: Placement) -> None:
        if not self._frames or index >= self._frames[-1] + _EVERY:
            self._frames.append(index)
            self._matrices.extend(placement.matrix.ravel())
            self._found.append(placement.is_found)

    def in_picture(self, stored: Array, frames: Array) -> Array:
        """Where points of the marked frame are, each in its one of `frames`, as a player shows them."""
        at = np.minimum(np.searchsorted(self._frames, frames - _EVERY // 2), len(self._frames) - 1)
        matrices = self._to_picture @ np.reshape(self._matrices, (-1, 3, 3))[at]
        return np.asarray((matrices[:, :2, :2] @ stored[:, :, None])[..., 0] + matrices[:, :2, 2])

    def movement(self, stored: Array, capture_fps: float) -> float:
        """The furthest that a point moves within any second."""
        path = np.reshape(self._matrices, (-1, 3, 3))[:, :2] @ np.append(stored, 1)
        seconds = np.array_split(path, max(round(len(path) * _EVERY / capture_fps), 1))
        return max(float(np.hypot(*np.ptp(second, axis=0))) for second in seconds)

    def path(self) -> CameraPath:
        shown = self._to_picture @ np.reshape(self._matrices, (-1, 3, 3)) @ self._to_stored
        rows = np.round(shown[:, :2].reshape(-1, 6), 4).tolist()
        return CameraPath(tuple(self._frames), tuple(map(tuple, rows)), tuple(map(bool, self._found)))
