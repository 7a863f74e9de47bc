"""The screen as the sensor sees it: each pixel part of the way from one game frame to the next."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from measurements.engine.setup import Point
from measurements.simulator import flashes, scenery
from measurements.simulator.rig import GAMMA, Floats, Rig
from measurements.simulator.scan_out import ScanOut

SETTLED = 5.5  # decay times after which less than one grey level of a change is left
BFI_DUTY = 0.4  # the share of each refresh for which a row is lit under black frame insertion


class Showing(Protocol):
    """A game's pictures, each `scale` times the size of the scenery. They are asked for in order."""

    scale: int

    def __len__(self) -> int: ...

    def picture(self, frame: int) -> Image.Image: ...


@dataclass(frozen=True)
class _Change:
    """What one game frame alters, within `area`."""

    frame: int
    area: tuple[slice, slice]
    picture: MatLike
    difference: MatLike


class Panel:
    """Times must be asked for in order. Only the area that changes is blended, which keeps it fast."""

    def __init__(self, rig: Rig, scene: Showing, scan: ScanOut) -> None:
        self._rig, self._scene, self._scan = rig, scene, scan
        self._decay = max(rig.camera.pixel_ms, 0.01) / 1000 / math.log(9)
        self._flashes = rig.camera.display != "lcd"
        left, top, width, height = cv2.boundingRect(np.array(rig.corners, np.float32))
        left, top = max(left, 0), max(top, 0)
        width, height = min(width, rig.size[0] - left), min(height, rig.size[1] - top)
        self.area = (slice(top, top + height), slice(left, left + width))
        self._size = (width, height)
        # OpenCV puts whole coordinates at the middles of pixels, and the rig at their corners.
        step = 1 / scene.scale
        to_game = np.array([(step, 0, step / 2), (0, step, step / 2), (0, 0, 1)])
        to_area = np.array([(1, 0, -left - 0.5), (0, 1, -top - 0.5), (0, 0, 1)])
        self._warp = to_area @ rig.homography @ to_game
        self._bin_pixels()
        self._changes: deque[_Change] = deque()
        self._frame = 0
        self._latest = self._project(0)
        self._settled = self._latest.copy()

    def _bin_pixels(self) -> None:
        """Sorts the pixels into 256 bins by how early, in a picture's own time, each is seen to change."""
        rows, columns = np.indices(self._size[::-1])
        back = np.linalg.inv(self._warp)
        across, down, depth = (a * columns + b * rows + c for a, b, c in back)
        x = np.clip(across / depth / self._scene.scale, 0, scenery.WIDTH)
        y = np.clip(down / depth / self._scene.scale, 0, scenery.HEIGHT)
        starts = self._scan.half_changed(0, 0, 0) + x * self._scan.slope[0] + y * self._scan.slope[1]
        starts -= self._rig.shutter_lags(self.area) + (0 if self._flashes else self._decay * math.log(2))
        self._starts = np.linspace(starts.min(), starts.max() + 1e-9, 256)
        bins = np.rint((starts - self._starts[0]) / (self._starts[1] - self._starts[0])).astype(np.uint8)
        self._bins = cv2.merge([bins] * 3)

    def seen_at(self, time: float) -> MatLike:
        picture = self._mixed(time)
        if not self._flashes:
            return picture
        gains = np.rint(255 * self._lit_shares(time) ** (1 / GAMMA)).astype(np.uint8)
        return cv2.multiply(picture, cv2.LUT(self._bins, gains), scale=1 / 255)

    def flash_at(self, point: Point, time: float) -> float:
        """The share of its full light that a point of the picture catches from a display that flashes."""
        if not self._flashes:
            return 1
        row, column = int(point[1]) - self.area[0].start, int(point[0]) - self.area[1].start
        return float(self._lit_shares(time)[self._bins[row, column, 0]])

    def _lit_shares(self, time: float) -> Floats:
        """For each bin, of the most light that one exposure can catch, which the camera exposes for."""
        before, after = self._light(self._exposure_ends(time))
        return np.asarray(np.clip((after - before) / self._light(np.array(self._rig.exposure)), 0, 1))

    def _mixed(self, time: float) -> MatLike:
        half = self._rig.exposure / 2
        begun = self._scan.latest(time + half - self._starts[0])
        done = self._scan.latest(time - half - self._starts[-1] - SETTLED * self._decay)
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
            shares = cv2.LUT(
                self._bins[change.area], self._progress(time - self._scan.since_first(change.frame))
            )
            within = mixed[rows.start - top : rows.stop - top, columns.start - left : columns.stop - left]
            cv2.accumulateProduct(change.difference, shares, within)
        picture = self._settled.copy()
        picture[top:bottom, left:right] = cv2.convertScaleAbs(mixed)
        return picture

    def _progress(self, time: float) -> MatLike:
        """How much of a change each bin shows, over the whole exposure."""
        ends = self._exposure_ends(time)
        if self._flashes:  # the share of the light that comes after the change
            (before, after), changed = self._light(ends), self._light(np.maximum(ends, 0))
            return np.asarray((changed[1] - changed[0]) / np.maximum(after - before, 1e-9), np.float32)
        ends = np.maximum(ends, 0)
        light = ends + self._decay * np.exp(-ends / self._decay)  # the integral of an exponential approach
        return np.asarray((light[1] - light[0]) / self._rig.exposure, np.float32)

    def _exposure_ends(self, time: float) -> Floats:
        return np.asarray(time - self._starts + np.array([[-0.5], [0.5]]) * self._rig.exposure)

    def _light(self, times: Floats) -> Floats:
        if self._rig.camera.display == "crt":
            return flashes.phosphor(times, self._scan.refresh, self._decay)
        return flashes.square_wave(times, self._scan.refresh, BFI_DUTY)

    def _advance(self, frame: int) -> None:
        before, self._latest, self._frame = self._latest, self._project(frame), frame
        left, top, width, height = cv2.boundingRect(
            cv2.absdiff(before, self._latest).reshape(len(before), -1)
        )
        if width:
            area = (slice(top, top + height), slice(left // 3, (left + width + 2) // 3))
            difference = cv2.subtract(self._latest[area], before[area], dtype=cv2.CV_32F)
            self._changes.append(_Change(frame, area, self._latest[area], difference))

    def _project(self, frame: int) -> MatLike:
        picture = self._scene.picture(min(frame, len(self._scene) - 1))
        return cv2.warpPerspective(np.asarray(picture), self._warp, self._size)
