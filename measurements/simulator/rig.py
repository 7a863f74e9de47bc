"""Where things stand before the camera, and when they happen by its clock (in seconds)."""

import math
import random

import cv2
import numpy as np
from numpy.typing import NDArray

from measurements.simulator import scenery, sprites
from measurements.simulator.options import Camera, Rules

Point = tuple[float, float]
Pixels = NDArray[np.uint8]

STAGE = (480, 360)  # the layout is drawn up for this size, then fitted into the picture
_SQUARE_ON = ((30, 16), (450, 16), (450, 252), (30, 252))
_SKEW = ((2, -1), (-6, 5), (-4, -3), (-1, 2))  # of each corner, for a perspective of 1


class Rig:
    def __init__(self, camera: Camera, rules: Rules) -> None:
        self.camera = camera
        self.zoom = min(camera.size[0] / STAGE[0], camera.size[1] / STAGE[1])
        self.corners = [
            self.from_stage(x + dx * camera.perspective, y + dy * camera.perspective)
            for (x, y), (dx, dy) in zip(_SQUARE_ON, _SKEW, strict=True)
        ]
        width, height = scenery.WIDTH, scenery.HEIGHT
        self.homography = cv2.getPerspectiveTransform(
            np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32),
            np.array(self.corners, np.float32),
        )
        self.period = (1 + camera.drift_ppm / 1e6) / rules.game_fps
        self.exposure = max(min(camera.exposure_ms / 1000, camera.repeat / camera.fps), 1e-5)
        self.pixel_decay = max(camera.pixel_ms, 0.01) / 1000 / math.log(9)
        chance = random.Random(camera.seed)
        self._sway_phases = [chance.uniform(0, math.tau) for _ in range(6)]

    def from_stage(self, x: float, y: float) -> Point:
        width, height = self.camera.size
        return width / 2 + (x - STAGE[0] / 2) * self.zoom, height / 2 + (y - STAGE[1] / 2) * self.zoom

    def from_game(self, x: float, y: float) -> Point:
        across, down, depth = self.homography @ (x, y, 1)
        return float(across / depth), float(down / depth)

    def half_changed(self, frame: int, game_row: float) -> float:
        """When a row of the screen is half way to showing `frame`, whose read was at frame × period."""
        below_standing = (game_row - scenery.GROUND + sprites.HEIGHT / 2) / scenery.HEIGHT
        return (frame + self.camera.delay_frames + self.camera.scan_out * below_standing) * self.period

    def shutter_lag(self, row: float) -> float:
        """How long after a picture's own time the middle of this row's exposure comes."""
        return self.camera.rolling_shutter_ms / 1000 * row / self.camera.size[1]

    def sway(self, time: float) -> NDArray[np.float64]:
        """The affine map from the steady picture to the swaying one."""
        waves = [
            math.sin(math.tau * hz * time + phase)
            for hz, phase in zip((0.45, 1.7, 0.6, 2.3, 0.35, 1.1), self._sway_phases, strict=True)
        ]
        across, down, roll = (
            self.camera.sway_px * (0.75 * waves[i] + 0.25 * waves[i + 1]) for i in (0, 2, 4)
        )
        width, height = self.camera.size
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), math.degrees(roll / width), 1)
        return np.asarray(turn + np.array([(0, 0, across), (0, 0, down)]), np.float64)
