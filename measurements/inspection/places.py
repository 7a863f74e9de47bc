"""Where things are in each capture frame, however the camera moves."""

from bisect import bisect_right

import numpy as np
from numpy.typing import ArrayLike

from measurements.engine.arrays import Array
from measurements.engine.overlay import Overlay, overlay, traced_overlay
from measurements.engine.setup import Box
from measurements.inspection.record import Inspection


def tracked(inspection: Inspection) -> Overlay:
    if inspection.observation:
        return overlay(inspection.observation)
    return traced_overlay(inspection.trace, inspection.setup.character.box)


def corners_of(box: Box) -> Array:
    x, y, width, height = box
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], float)


class Places:
    def __init__(self, inspection: Inspection) -> None:
        self.tracked = tracked(inspection)
        self.outline = np.array(inspection.trace.outline or inspection.setup.screen)
        self._button = corners_of(inspection.setup.button.box)
        camera = inspection.trace.camera
        self._frames = np.array(camera.frames if camera else ())
        self._matrices = np.array(camera.matrices if camera else ()).reshape(-1, 6).T.copy()

    def moved(self, points: ArrayLike, frame: int) -> Array:
        """Where points of the marked frame are in `frame`."""
        if not len(self._frames):
            return np.asarray(points, float)
        after = int(np.searchsorted(self._frames, frame))
        near = slice(max(after - 1, 0), after + 1)
        matrix = np.reshape(
            [np.interp(frame, self._frames[near], row[near]) for row in self._matrices], (2, 3)
        )
        return np.asarray(np.asarray(points) @ matrix[:, :2].T + matrix[:, 2])

    def button(self, frame: int) -> Array:
        return self.moved(self._button, frame)

    def game_frame(self, frame: int) -> int:
        """-1 before the first."""
        return bisect_right(self.tracked.shown, frame) - 1

    def character(self, frame: int) -> Box | None:
        game = self.game_frame(frame)
        return self.tracked.boxes[game] if game >= 0 else None

    def last_seen(self, frame: int) -> Box | None:
        earlier = range(self.game_frame(frame), -1, -1)
        return next(filter(None, (self.tracked.boxes[game] for game in earlier)), None)
