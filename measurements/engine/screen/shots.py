"""What is kept of each capture frame: the screen's part of it, wherever the camera has moved that."""

from dataclasses import dataclass

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.exposure import locate_room, read_room
from measurements.engine.screen.geometry import THUMBNAIL, Screen
from measurements.engine.screen.registration import Placement
from measurements.engine.video.capture import Frame
from measurements.engine.video.regions import Cutout, Region, rescaling, shrink

# Room for the camera to roll by three degrees, as a share of the screen's size.
_MARGIN = 0.015


@dataclass
class Shot:
    index: int
    time: float
    crop: Cutout
    to_crop: Array  # 3 x 3, from the marked frame's stored pixels
    placement: Placement
    thumbnail: Array  # the squared-up screen's brightness
    room: Array
    gains: Array | None = None  # on a screen that flickers: how brightly each part was lit


class ShotCutter:
    def __init__(self, screen: Screen, marked: Frame, room: Array) -> None:
        self._screen, self._room = screen, room
        self._middle = np.append(screen.outline.mean(0), 1)
        self._thumbnail_factor = 4 if screen.width >= 3 * THUMBNAIL[0] else 2
        around = screen.outline + 2 * _MARGIN * (screen.outline - self._middle[:2])
        self._region = Region(marked, around, screen.factor, multiple=4)
        self._placed: Array | None = None

    def cut(self, frame: Frame, placement: Placement) -> Shot:
        matrix, factor = placement.matrix, self._thumbnail_factor
        # A camera that keeps still has the same matrix from frame to frame, and so the same maps.
        if matrix is not self._placed:
            self._placed = matrix
            self._region.move(frame, *(matrix @ self._middle - self._middle)[:2].tolist())
            self._located = locate_room(frame, self._room @ matrix[:2, :2].T + matrix[:2, 2])
            self._to_crop = self._region.from_stored @ matrix
            self._map = cv2.transform(self._screen.thumbnail_map, (rescaling(factor) @ self._to_crop)[:2])
        crop = self._region.cut(frame)
        small = shrink(crop.luma, self._region.width // factor, self._region.height // factor)
        thumbnail = cv2.remap(small, self._map, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        room = read_room(frame, self._located)
        return Shot(frame.index, frame.time, crop, self._to_crop, placement, thumbnail, room)
