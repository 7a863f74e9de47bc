"""Where things stand before a steady camera with a perfect lens, and when its shutter reads them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from measurements.engine.setup import Point
from measurements.simulator import scenery
from measurements.simulator.options import Camera, Rules

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float64]

LAYOUT = (480, 360)  # things are placed in a picture of this size, which is then fitted into the real one
GAMMA = 2.2  # a pixel's value is its light to the power of 1 / GAMMA
LOST_PX = 14  # of the screen beyond an edge that is out of shot, in the layout
_SQUARE_ON = ((30, 16), (450, 16), (450, 252), (30, 252))
_SKEW = ((2, -1), (-6, 5), (-4, -3), (-1, 2))  # of each corner, for a perspective of 1


class Rig:
    """Places are in the picture as a player shows it. Times are seconds, by the camera's clock."""

    def __init__(self, camera: Camera, rules: Rules) -> None:
        self.camera = camera
        self.size = (camera.size[1], camera.size[0]) if camera.turn % 180 else camera.size
        self.zoom = camera.fill * min(self.size[0] / LAYOUT[0], self.size[1] / LAYOUT[1])
        self.corners = [
            self.from_layout(x + dx * camera.perspective, y + dy * camera.perspective)
            for (x, y), (dx, dy) in zip(_SQUARE_ON, _SKEW, strict=True)
        ]
        across, down = self._out_of_shot()
        self.corners = [(x + across, y + down) for x, y in self.corners]
        width, height = scenery.WIDTH, scenery.HEIGHT
        self.homography = cv2.getPerspectiveTransform(
            np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32),
            np.array(self.corners, np.float32),
        )
        self.period = (1 + camera.drift_ppm / 1e6) / rules.game_fps
        self.exposure = max(min(camera.exposure_ms / 1000, camera.repeat / camera.fps), 1e-5)

    def _out_of_shot(self) -> Point:
        """How far the screen is moved, so that the whole of one edge is outside the picture."""
        top_left, top_right, bottom_right, bottom_left = self.corners
        lost = LOST_PX * self.zoom
        return {
            "none": (0, 0),
            "left": (-max(top_left[0], bottom_left[0]) - lost, 0),
            "right": (self.size[0] - min(top_right[0], bottom_right[0]) + lost, 0),
            "top": (0, -max(top_left[1], top_right[1]) - lost),
        }[self.camera.out_of_shot]

    def from_layout(self, x: float, y: float) -> Point:
        width, height = self.size
        return width / 2 + (x - LAYOUT[0] / 2) * self.zoom, height / 2 + (y - LAYOUT[1] / 2) * self.zoom

    def from_game(self, x: float, y: float) -> Point:
        across, down, depth = self.homography @ (x, y, 1)
        return float(across / depth), float(down / depth)

    def shutter_lag(self, x: float, y: float) -> float:
        """How long after a picture's own time the middle of this point's exposure comes."""
        width, height = self.size
        stored_row = {0: y, 90: x, 180: height - y, 270: width - x}[self.camera.turn]
        return self.camera.rolling_shutter_ms / 1000 * stored_row / self.camera.size[1]

    def shutter_lags(self, area: tuple[slice, slice]) -> Floats:
        """For each pixel of `area`: one column, or one row where the shutter rolls sideways."""
        rows, columns = (np.arange(span.start, span.stop) for span in area)
        first = self.shutter_lag(0, 0)
        if self.camera.turn % 180:
            return np.asarray(first + columns[None, :] * (self.shutter_lag(1, 0) - first))
        return np.asarray(first + rows[:, None] * (self.shutter_lag(0, 1) - first))
