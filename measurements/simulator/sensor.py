"""Puts the screen and the room together into the camera's pictures."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.simulator.display import Display
from measurements.simulator.game import State
from measurements.simulator.rig import Pixels, Rig
from measurements.simulator.room import BUTTON, Room
from measurements.simulator.scene import Scene
from measurements.simulator.thumb import Thumb

_GAIN_ONE = 128  # a gain of 1, as a byte


class Sensor:
    def __init__(self, rig: Rig, scene: Scene, thumb: Thumb, states: Sequence[State]) -> None:
        self._rig, self._thumb, self._states = rig, thumb, states
        self._display, self._room = Display(rig, scene), Room(rig)
        camera = rig.camera
        self._row_lags = np.arange(camera.size[1]) * rig.shutter_lag(1)
        self.button_lag = rig.shutter_lag(rig.from_stage(0, (BUTTON[1] + BUTTON[3]) / 2)[1])
        self._chance = np.random.default_rng(camera.seed)
        # Each picture takes its noise from a random place in one store, which is far cheaper than new noise.
        store = self._chance.standard_normal(2 * camera.size[0] * camera.size[1], np.float32) * camera.noise
        self._noise = np.clip(np.rint(store) + 128, 0, 255).astype(np.uint8)

    def expose(self, time: float) -> Pixels:
        """One picture, as YUV 4:2:0 planes."""
        rig, camera = self._rig, self._rig.camera
        moment = time + self.button_lag
        state = self._states[min(max(math.ceil(moment / rig.period - 0.5), 0), len(self._states) - 1)]
        room = self._room.picture(
            self._thumb.depth(moment), self._thumb.closed_share(moment, rig.exposure), state.direction
        )
        area = self._display.area
        picture = self._flicker(room, time + self._row_lags, camera.room_flicker, camera.room_hz).copy()
        screen = self._flicker(
            self._display.seen_at(time),
            time + self._row_lags[area[0]],
            camera.backlight_flicker,
            camera.backlight_hz,
        )
        cv2.add(picture[area], screen, picture[area])
        if camera.sway_px:
            picture = cv2.warpAffine(picture, rig.sway(time), camera.size, borderMode=cv2.BORDER_REPLICATE)
        planes = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)
        if camera.noise:
            luma = planes[: camera.size[1]]
            start = self._chance.integers(luma.size)
            cv2.addWeighted(
                luma, 1, self._noise[start : start + luma.size].reshape(luma.shape), 1, -128, luma
            )
        return planes

    def _flicker(self, picture: MatLike, row_times: MatLike, depth: float, hz: float) -> MatLike:
        if not depth:
            return picture
        # A longer exposure evens out more of the wave.
        wave = np.sinc(hz * self._rig.exposure) * np.cos(math.tau * hz * row_times)
        gains = np.rint(_GAIN_ONE * (1 - depth * (1 - wave) / 2)).astype(np.uint8)
        field = np.repeat(gains, picture[0].size).reshape(picture.shape)
        return cv2.multiply(picture, field, scale=1 / _GAIN_ONE)
