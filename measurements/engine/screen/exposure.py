"""Undo the camera's automatic exposure and white balance, by the room's colours in the marked frame."""

from collections.abc import Sequence

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.capture import Frame
from measurements.engine.video.regions import BLACK

# BT.709. Another matrix would change the gains by much less than their own noise.
_TO_RGB = np.array([[1.164, 0, 1.793], [1.164, -0.213, -0.533], [1.164, 2.112, 0]], np.float32)
_LEAST_PLACES = 8


def locate_room(frame: Frame, places: Array) -> list[tuple[Array, Array]]:
    """The rows and columns of each plane at which to read `places`, which are stored pixels."""
    size = np.array(frame.planes[0].shape[::-1])
    inside = np.clip(places, 0, size - 1)
    found = [(inside * plane.shape[::-1] / size).astype(np.intp) for plane in frame.planes]
    return [(at[:, 1], at[:, 0]) for at in found]


def read_room(frame: Frame, located: list[tuple[Array, Array]]) -> Array:
    """Y, U and V for each place, in eight-bit levels."""
    values = np.array([plane[at] for plane, at in zip(frame.planes, located, strict=True)], np.float32)
    return values if frame.peak == 255 else values * (256 / (frame.peak + 1))


class Exposure:
    def __init__(self, marked: Sequence[Array]) -> None:
        """`marked` is the room as `read_room` gives it, in the frames about the marked one."""
        colours = _rgb(marked)
        self._usable = colours.min(1) > TUNING.least_room_level
        self._marked = colours[self._usable]
        self._last: tuple[float, Array] | None = None
        # Sums for the slope of the screen's changes against the room's. They start as if it were 1.
        self._together = self._room_alone = TUNING.steady_exposure**2
        self.darkest = self.brightest = 1.0

    def correction(self, room: Sequence[Array]) -> Array | None:
        """The 3 x 3 matrix that puts Y, U and V (from black) back as they were. None if they are."""
        # A lamp switched on lights the room and not the screen, and that is no change of exposure.
        believed = min(max(2 * self._together / self._room_alone - 0.2, 0), 1)
        logs = self._log_gains(room) * believed
        gain = float(np.exp(logs.mean()))
        self.darkest, self.brightest = min(self.darkest, gain), max(self.brightest, gain)
        # The correction fades in, so that it adds no step of its own.
        logs *= min(max(float(np.abs(logs).max()) / TUNING.steady_exposure - 1, 0), 1)
        return np.linalg.inv(_TO_RGB) @ np.diag(np.exp(-logs)) @ _TO_RGB if logs.any() else None

    def compare(self, room: Sequence[Array], screen: Array) -> None:
        """Learn whether the screen follows the room. `screen` is each cell's brightness meanwhile."""
        now = float(self._log_gains(room).mean()), np.log(np.maximum(screen - BLACK[0], 1))
        if self._last is not None:
            change = now[0] - self._last[0]
            self._together += change * float(np.median(now[1] - self._last[1]))
            self._room_alone += change**2
        self._last = now

    def _log_gains(self, room: Sequence[Array]) -> Array:
        if len(self._marked) < _LEAST_PLACES:
            return np.zeros(3)
        logs = np.sort(np.log(np.maximum(_rgb(room)[self._usable], 1) / self._marked), axis=0)
        # The middle half: a hand may cover some places, and a median alone would step with the grey levels.
        return np.asarray(logs[len(logs) // 4 : len(logs) - len(logs) // 4].mean(0))


def _rgb(room: Sequence[Array]) -> Array:
    return np.asarray((np.mean(room, axis=0).T - BLACK) @ _TO_RGB.T)
