"""How the phone moves: on a shaky stand, in the hand, knocked, or being put down."""

import math
import random

import cv2
import numpy as np

from measurements.simulator.rig import Floats, Rig

SWAY_HZ = (0.45, 1.7, 0.6, 2.3, 0.35, 1.1)  # two each for across, down and roll
# An arm drifts slowly and far, and a hand trembles quickly and little. The shares add up to 1.
HAND_HZ, HAND_SHARES = np.array([0.21, 0.53, 1.3, 3.1, 8.7]), np.array([0.45, 0.3, 0.16, 0.065, 0.025])
# Of the movement across, down, of roll and of zoom. The last two are as seen at the picture's side.
HAND_AXES = np.array([1, 1, 0.6, 0.35])
KNOCK_HZ, KNOCK_DECAY_S = 13.0, 0.05
PUT_DOWN_FROM = np.array([0.2, 0.25, 0.22, 0.12])  # in half widths of the picture


class Phone:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._camera = rig, rig.camera
        rng = random.Random(rig.camera.seed)
        self._sway_phases = [rng.uniform(0, math.tau) for _ in SWAY_HZ]
        self._hand_hz = HAND_HZ * [[rng.uniform(0.8, 1.25) for _ in HAND_HZ] for _ in HAND_AXES]
        self._hand_phases = np.array([[rng.uniform(0, math.tau) for _ in HAND_HZ] for _ in HAND_AXES])
        heading = rng.uniform(0, math.tau)
        self._knock = np.array([math.cos(heading), math.sin(heading), rng.uniform(-0.4, 0.4), 0])
        self._put_down_from = PUT_DOWN_FROM * [rng.choice((-1, 1)) for _ in HAND_AXES] * rig.size[0] / 2

    def view(self, time: float) -> Floats:
        """The affine map from the steady picture to the one taken at `time`."""
        if not self._is_handled(time):
            return self._view_at(time)
        # Each row is read at its own moment, so a quick movement shears the picture.
        width, height = self._rig.size
        corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1)], np.float64)
        moved = [self._view_at(time + self._rig.shutter_lag(x, y)) @ (x, y, 1) for x, y, _ in corners]
        return np.asarray(np.linalg.solve(corners, np.array(moved)).T, np.float64)

    def _is_handled(self, time: float) -> bool:
        return bool(self._camera.handheld_px or self._camera.knock or time < self._camera.put_down_s)

    def _view_at(self, time: float) -> Floats:
        across, down, roll, zoom = (
            self._sway(time) + self._hand(time) + self._knocked(time) + self._lowered(time)
        )
        width, height = self._rig.size
        angle, scale = math.degrees(roll / (width / 2)), 1 + zoom / (width / 2)
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, scale)
        return np.asarray(turn + np.array([(0, 0, across), (0, 0, down)]), np.float64)

    def _sway(self, time: float) -> Floats:
        waves = [
            math.sin(math.tau * hz * time + phase)
            for hz, phase in zip(SWAY_HZ, self._sway_phases, strict=True)
        ]
        across, down, roll = (
            self._camera.sway_px * (0.75 * waves[i] + 0.25 * waves[i + 1]) for i in (0, 2, 4)
        )
        return np.array([across, down, roll / 2, 0])

    def _shake(self, time: float) -> Floats:
        return np.asarray(
            HAND_AXES * (np.sin(math.tau * self._hand_hz * time + self._hand_phases) @ HAND_SHARES)
        )

    def _hand(self, time: float) -> Floats | float:
        return self._camera.handheld_px and self._camera.handheld_px * self._shake(time)

    def _knocked(self, time: float) -> Floats | float:
        if not self._camera.knock or (since := time - self._camera.knock[0]) <= 0:
            return 0
        ringing = math.exp(-since / KNOCK_DECAY_S) * math.cos(math.tau * KNOCK_HZ * since)
        return np.asarray(self._knock * self._camera.knock[1] * (1 - ringing))

    def _lowered(self, time: float) -> Floats | float:
        if time >= self._camera.put_down_s or not self._camera.put_down_s:
            return 0
        left = 1 - time / self._camera.put_down_s
        return np.asarray(self._put_down_from * (left**1.5 + 0.5 * math.sqrt(left) * self._shake(3 * time)))
