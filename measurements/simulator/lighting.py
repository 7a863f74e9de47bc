"""What changes the picture's brightness: flicker, PWM, automatic exposure, clipping and bloom."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.engine.setup import Point
from measurements.simulator.flashes import square_wave
from measurements.simulator.rig import GAMMA, Floats, Rig

GAIN_ONE = 128  # a gain of 1, as a byte
HUNT_REST_S, HUNT_MOVE_S = (0.15, 0.9), (0.12, 0.5)  # automatic exposure holds, then moves to a new value
BLOOM_SHRINK, BLOOM_PX, BLOOM_SHARE = 4, 7.0, 1.2  # the glow is smooth, so it is worked out small


class Lighting:
    def __init__(self, rig: Rig, screen: tuple[slice, slice], duration: float) -> None:
        self._rig, self._camera, self._screen = rig, rig.camera, screen
        self._room_lags = rig.shutter_lags((slice(0, rig.size[1]), slice(0, rig.size[0])))
        self._screen_lags = rig.shutter_lags(screen)
        rng = np.random.default_rng([rig.camera.seed, 1])
        self._stops, self._tint = _hunting(rng, duration), _hunting(rng, duration)

    def combine(self, room: MatLike, screen: MatLike, time: float) -> MatLike:
        """A new picture, of the room with the screen in it."""
        camera = self._camera
        room = self._flicker(room, time + self._room_lags, camera.room_flicker, camera.room_hz)
        times = time + self._screen_lags
        screen = self._flicker(screen, times, camera.backlight_flicker, camera.backlight_hz)
        if camera.pwm_duty < 1:
            screen = _scaled(screen, self._lit_share(times) ** (1 / GAMMA))
        gains = self._gains(time)
        picture = _amplified(room, gains).copy()
        cv2.add(picture[self._screen], _amplified(screen, gains * camera.overexposure), picture[self._screen])
        if camera.overexposure > 1:
            cv2.add(picture, self._bloom(screen, gains * camera.overexposure), picture)
        return picture

    def backlight_at(self, point: Point, time: float) -> float:
        """The share of its full light that PWM leaves to a point of the picture."""
        if self._camera.pwm_duty == 1:
            return 1
        return float(self._lit_share(np.array(time + self._rig.shutter_lag(*point))))

    def _gains(self, time: float) -> Floats:
        """For red, green and blue."""
        stops = self._camera.hunt_stops * np.interp(time, *self._stops)
        tint = self._camera.hunt_colour * np.interp(time, *self._tint)
        return np.asarray(2 ** (stops / GAMMA) * np.array([1 + tint, 1, 1 - tint]))

    def _flicker(self, picture: MatLike, times: Floats, depth: float, hz: float) -> MatLike:
        if not depth:
            return picture
        # A longer exposure evens out more of the wave.
        wave = np.sinc(hz * self._rig.exposure) * np.cos(math.tau * hz * times)
        return _scaled(picture, 1 - depth * (1 - wave) / 2)

    def _lit_share(self, times: Floats) -> Floats:
        """Of the most light that one exposure can catch, which is what the camera exposes for."""
        cycle, duty, exposure = 1 / self._camera.backlight_hz, self._camera.pwm_duty, self._rig.exposure
        before, after = (square_wave(times + side * exposure / 2, cycle, duty) for side in (-1, 1))
        return np.asarray(np.maximum(after - before, 0) / square_wave(np.array(exposure), cycle, duty))

    def _bloom(self, screen: MatLike, gains: Floats) -> MatLike:
        """The light that was clipped, spread over its surroundings."""
        width, height = self._rig.size
        whole = np.zeros((height, width, 3), np.uint8)
        whole[self._screen] = screen
        small = cv2.resize(whole, (width // BLOOM_SHRINK, height // BLOOM_SHRINK))
        clipped = cv2.LUT(small, _table(BLOOM_SHARE * (np.arange(256)[:, None] * gains - 255)))
        return cv2.resize(
            cv2.GaussianBlur(clipped, (0, 0), BLOOM_PX * self._rig.zoom / BLOOM_SHRINK), (width, height)
        )


def _hunting(rng: np.random.Generator, duration: float) -> tuple[Floats, Floats]:
    """Times, and values from -1 to 1 that overshoot to either side in turn."""
    moves = math.ceil(duration / (HUNT_REST_S[0] + HUNT_MOVE_S[0])) + 1
    lengths = np.column_stack([rng.uniform(*HUNT_MOVE_S, moves), rng.uniform(*HUNT_REST_S, moves)])
    values = rng.uniform(0.3, 1, moves) * (-1) ** (np.arange(moves) + rng.integers(2))
    return np.cumsum(lengths.ravel()) - lengths[0, 0], np.repeat(values, 2)


def _scaled(picture: MatLike, gains: Floats) -> MatLike:
    """`gains` is one column or one row."""
    levels = np.rint(GAIN_ONE * gains).astype(np.uint8)
    if levels.shape[1] == 1:
        field = np.repeat(levels, picture[0].size)
    else:
        field = np.tile(np.repeat(levels, 3), len(picture))
    return cv2.multiply(picture, field.reshape(picture.shape), scale=1 / GAIN_ONE)


def _amplified(picture: MatLike, gains: Floats) -> MatLike:
    return picture if (gains == 1).all() else cv2.LUT(picture, _table(np.arange(256)[:, None] * gains))


def _table(values: Floats) -> MatLike:
    return np.clip(np.rint(values), 0, 255).astype(np.uint8)[None]
