"""From the steady picture to the one on the sensor: the phone's movement, then the lens."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.engine.setup import Point
from measurements.simulator.phone import Phone
from measurements.simulator.rig import Floats, Rig

SMEAR_STEP_PX, MOST_SMEAR_STEPS = 1.0, 5  # movement during an exposure is drawn as several pictures
INVERSE_STEPS = 8  # the distortion is undone by iteration, which by then is within a hundredth of a pixel


class Optics:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._camera, self._phone = rig, rig.camera, Phone(rig)
        self._centre = np.array(rig.size) / 2
        self._bent: MatLike | None = None
        if rig.camera.barrel:
            # OpenCV puts whole coordinates at the middles of pixels, and the rig at their corners.
            rows, columns = np.indices(rig.size[::-1])
            pixels = np.dstack([columns, rows]) + 0.5
            straight = self._centre + (pixels - self._centre) * self._spread(pixels)
            self._bent = (straight - 0.5).astype(np.float32)

    def locate(self, points: Sequence[Point], time: float) -> tuple[Point, ...]:
        """Where points of the steady picture are in the one taken at `time`."""
        view = self._phone.view(time)
        seen = straight = np.array(points) @ view[:, :2].T + view[:, 2]
        for _ in range(INVERSE_STEPS if self._camera.barrel else 0):
            seen = self._centre + (straight - self._centre) / self._spread(seen)
        return tuple((x, y) for x, y in seen.tolist())

    def project(self, steady: MatLike, time: float) -> MatLike:
        camera = self._camera
        picture = steady
        if camera.sway_px or camera.handheld_px or camera.knock or time < camera.put_down_s or camera.barrel:
            first, *others = self._views(time)
            picture = self._warp(steady, first)
            for count, view in enumerate(others, 2):
                picture = cv2.addWeighted(picture, 1 - 1 / count, self._warp(steady, view), 1 / count, 0)
        return cv2.GaussianBlur(picture, (0, 0), camera.blur_px) if camera.blur_px else picture

    def _views(self, time: float) -> list[Floats]:
        exposure = self._rig.exposure
        travel = (self._phone.view(time + exposure / 2) - self._phone.view(time - exposure / 2)) @ (
            *self._centre,
            1,
        )
        steps = min(max(math.ceil(math.hypot(*travel) / SMEAR_STEP_PX), 1), MOST_SMEAR_STEPS)
        return [self._phone.view(time + exposure * ((step + 0.5) / steps - 0.5)) for step in range(steps)]

    def _warp(self, steady: MatLike, view: Floats) -> MatLike:
        if self._bent is None:
            return cv2.warpAffine(steady, view, self._rig.size, borderMode=cv2.BORDER_REPLICATE)
        sources = cv2.transform(self._bent, cv2.invertAffineTransform(view))
        across, down = cv2.split(sources)
        return cv2.remap(steady, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _spread(self, seen: Floats) -> Floats:
        """How much further from the centre a perfect lens would have put these points."""
        squared = ((seen - self._centre) ** 2).sum(axis=-1, keepdims=True) / (self._centre**2).sum()
        return np.asarray(1 + self._camera.barrel * squared)
