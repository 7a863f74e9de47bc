"""The screen as the sensor sees it: each pixel part of the way from one game frame to the next."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.simulator import scenery
from measurements.simulator.rig import Rig
from measurements.simulator.scene import Scene

SETTLED = 5.5  # decay times after which less than one grey level of a change is left


@dataclass(frozen=True)
class _Change:
    """What one game frame alters, within `area`."""

    frame: int
    area: tuple[slice, slice]
    picture: MatLike
    difference: MatLike


class Display:
    """Times must be asked for in order. Only the area that changes is blended, which keeps it fast."""

    def __init__(self, rig: Rig, scene: Scene) -> None:
        self._rig, self._scene = rig, scene
        left, top, width, height = cv2.boundingRect(np.array(rig.corners, np.float32))
        left, top = max(left, 0), max(top, 0)
        width, height = min(width, rig.camera.size[0] - left), min(height, rig.camera.size[1] - top)
        self.area = (slice(top, top + height), slice(left, left + width))
        self._size = (width, height)
        # OpenCV puts whole coordinates at the middles of pixels, and the rig at their corners.
        step = 1 / scene.scale
        to_game = np.array([(step, 0, step / 2), (0, step, step / 2), (0, 0, 1)])
        to_area = np.array([(1, 0, -left - 0.5), (0, 1, -top - 0.5), (0, 0, 1)])
        self._warp = to_area @ rig.homography @ to_game
        self._grade_pixels(top)
        self._changes: deque[_Change] = deque()
        self._frame = 0
        self._newest = self._project(0)
        self._settled = self._newest.copy()

    def _grade_pixels(self, top: int) -> None:
        """Sorts the pixels into 256 grades by how early, in a picture's own time, each is seen to change."""
        rig = self._rig
        rows, columns = np.indices(self._size[::-1])
        back = np.linalg.inv(self._warp)
        _, down, depth = (a * columns + b * rows + c for a, b, c in back)
        game_rows = np.clip(down / depth / self._scene.scale, 0, scenery.HEIGHT)
        at_top = rig.half_changed(0, 0)
        starts = at_top + game_rows * (rig.half_changed(0, 1) - at_top) - rig.pixel_decay * math.log(2)
        starts -= (rows + top) * rig.shutter_lag(1)
        self._starts = np.linspace(starts.min(), starts.max() + 1e-9, 256)
        grades = np.rint((starts - self._starts[0]) / (self._starts[1] - self._starts[0])).astype(np.uint8)
        self._grades = cv2.merge([grades] * 3)

    def seen_at(self, time: float) -> MatLike:
        period, half = self._rig.period, self._rig.exposure / 2
        begun = math.floor((time + half - self._starts[0]) / period)
        done = math.floor((time - half - self._starts[-1] - SETTLED * self._rig.pixel_decay) / period)
        while self._frame < begun:
            self._advance(max(self._frame + 1, done))
        while self._changes and self._changes[0].frame <= done:
            change = self._changes.popleft()
            self._settled[change.area] = change.picture
        if not self._changes:
            return self._settled
        top, left = (min(change.area[axis].start for change in self._changes) for axis in (0, 1))
        bottom, right = (max(change.area[axis].stop for change in self._changes) for axis in (0, 1))
        mixed = self._settled[top:bottom, left:right].astype(np.float32)
        for change in self._changes:
            rows, columns = change.area
            shares = cv2.LUT(self._grades[change.area], self._progress(time - change.frame * period))
            within = mixed[rows.start - top : rows.stop - top, columns.start - left : columns.stop - left]
            cv2.accumulateProduct(change.difference, shares, within)
        picture = self._settled.copy()
        picture[top:bottom, left:right] = cv2.convertScaleAbs(mixed)
        return picture

    def _progress(self, time: float) -> MatLike:
        """How much of a change each grade shows: an exponential approach, integrated over the exposure."""
        decay = self._rig.pixel_decay
        ends = np.maximum(time - self._starts + np.array([[-0.5], [0.5]]) * self._rig.exposure, 0)
        light = ends + decay * np.exp(-ends / decay)
        return np.asarray((light[1] - light[0]) / self._rig.exposure, np.float32)

    def _advance(self, frame: int) -> None:
        before, self._newest, self._frame = self._newest, self._project(frame), frame
        left, top, width, height = cv2.boundingRect(
            cv2.absdiff(before, self._newest).reshape(len(before), -1)
        )
        if width:
            area = (slice(top, top + height), slice(left // 3, (left + width + 2) // 3))
            difference = cv2.subtract(self._newest[area], before[area], dtype=cv2.CV_32F)
            self._changes.append(_Change(frame, area, self._newest[area], difference))

    def _project(self, frame: int) -> MatLike:
        picture = self._scene.picture(min(frame, len(self._scene.views) - 1))
        return cv2.warpPerspective(np.asarray(picture), self._warp, self._size)
