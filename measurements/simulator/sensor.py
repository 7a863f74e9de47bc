"""Puts the screen and the room together into the camera's pictures."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.setup import Point
from measurements.simulator.controller import TrueSizeController
from measurements.simulator.large_button import LargeButton
from measurements.simulator.lighting import Lighting
from measurements.simulator.optics import Optics
from measurements.simulator.panel import Panel
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Pixels, Rig
from measurements.simulator.room import draw_room

# A player turns the stored picture anticlockwise, so it is stored turned the other way.
_STORING = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Sensor:
    def __init__(self, rig: Rig, panel: Panel, presses: Presses, directions: Sequence[int]) -> None:
        self._rig, self._panel, self._directions = rig, panel, directions
        camera = rig.camera
        self._room = draw_room(rig)
        kind = TrueSizeController if camera.thumb == "true_size" else LargeButton
        self.controller = kind(rig, presses, self._room)
        self.optics = Optics(rig)
        self._lighting = Lighting(rig, panel.area, len(directions) * rig.period)
        left, top, right, bottom = self.controller.button
        self.button_lag = rig.shutter_lag(*rig.from_layout((left + right) / 2, (top + bottom) / 2))
        self._rng = np.random.default_rng(camera.seed)
        # Each picture takes its noise from a random place in one store, which is far cheaper than new noise.
        store = self._rng.standard_normal(2 * camera.size[0] * camera.size[1], np.float32) * camera.noise
        self._noise = np.clip(np.rint(store) + 128, 0, 255).astype(np.uint8)

    def light_at(self, point: Point, time: float) -> float:
        """How fully a point of the screen is lit in the picture taken at `time`, from 0 to 1."""
        return self._panel.flash_at(point, time) * self._lighting.backlight_at(point, time)

    def expose(self, time: float) -> Pixels:
        """One picture as it is stored, as YUV 4:2:0 planes. Times must be asked for in order."""
        rig, camera = self._rig, self._rig.camera
        moment = time + self.button_lag
        frame = min(max(math.ceil(moment / rig.period - 0.5), 0), len(self._directions) - 1)
        self._room[self.controller.area] = self.controller.picture(moment, self._directions[frame])
        picture = self.optics.project(
            self._lighting.combine(self._room, self._panel.seen_at(time), time), time
        )
        if camera.turn:
            picture = cv2.rotate(picture, _STORING[camera.turn])
        planes = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)
        if camera.noise:
            luma = planes[: camera.size[1]]
            start = self._rng.integers(luma.size)
            cv2.addWeighted(
                luma, 1, self._noise[start : start + luma.size].reshape(luma.shape), 1, -128, luma
            )
        return planes
