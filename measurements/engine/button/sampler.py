"""Keep a small picture of the button and the controller from every capture frame."""

import math
from array import array
from typing import IO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.tuning import TUNING
from measurements.engine.screen.registration import Placement
from measurements.engine.setup import Box
from measurements.engine.spool import Spool
from measurements.engine.video.capture import Frame
from measurements.engine.video.regions import Region, box_corners, stack_colours, transform

_SAVITZKY_GOLAY = np.array([[-21, 14, 39, 54, 59, 54, 39, 14, -21]]).T / 231


class ButtonSampler:
    def __init__(self, marked: Frame, to_stored: Array, box: Box, file: IO[bytes]) -> None:
        x, y, width, height = box
        side = math.sqrt(width * height)
        factor = 2 ** max(int(math.log2(side / TUNING.least_box_px)), 0)
        reach = max(TUNING.context_boxes * side, TUNING.least_context_px * factor)
        self.corners = transform(
            to_stored, box_corners((x - reach, y - reach, width - 1 + 2 * reach, height - 1 + 2 * reach))
        )
        self._region = Region(marked, self.corners, factor)
        self._centre = np.append(self.corners.mean(0), 1)
        self._upright = to_stored[:2, :2]
        self.factor = factor
        self.box_size = np.maximum(np.round(np.array([width, height]) / factor).astype(int), 3)
        self.context_size = self.box_size + 2 * int(reach / factor)
        self._spool = Spool(file, (self._region.height * self._region.width * 3 // 2,))
        self._path = array("d")  # for each frame: the box's middle in it, and its own origin in the cutout
        self._placed: Array | None = None
        self._places: Array | None = None
        self.indices, self.times = array("l"), array("d")

    def __len__(self) -> int:
        return len(self._spool)

    def add(self, frame: Frame, placement: Placement) -> None:
        if placement.matrix is not self._placed:
            self._placed, centre = placement.matrix, placement.matrix @ self._centre
            self._region.move(frame, *(centre - self._centre)[:2].tolist())
            self._place = [*centre[:2].tolist(), *self._region.from_stored[:2, 2].tolist()]
        cutout = self._region.cut(frame)
        self._spool.extend(np.concatenate([cutout.luma, cutout.blue, cutout.red], axis=None))
        self._path.extend(self._place)
        self.indices.append(frame.index)
        self.times.append(frame.time)

    def pictures(self, frames: range, size: Array, shifts: Array) -> Array:
        """Upright, in eight bits, and with the camera's movement taken out.

        Each is `size` (across, down), about the box's middle moved by its one of `shifts`.
        """
        width, height = self._region.width, self._region.height
        stored = self._spool.read(frames.start, frames.stop)[:: frames.step]
        count, pixels = len(stored), width * height
        # The frames are stacked into one tall picture, which OpenCV then works on in one call.
        luma = stored[:, :pixels].reshape(-1, width)
        blue, red = (
            cv2.resize(plane.reshape(-1, width // 2), (width, count * height))
            for plane in np.split(stored[:, pixels:], 2, axis=1)
        )
        colours = stack_colours(luma, blue, red).reshape(count, height, width, 3)
        centres = self._smooth_places()[frames.start : frames.stop : frames.step]
        matrices = np.empty((count, 2, 3))
        matrices[:, :, :2] = self._upright
        matrices[:, :, 2] = centres + (shifts - (size - 1) / 2) @ self._upright.T
        flags, shape = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, tuple(size.tolist())
        return np.array(
            [
                cv2.warpAffine(picture, matrix, shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
                for picture, matrix in zip(colours, matrices, strict=True)
            ]
        )

    def _smooth_places(self) -> Array:
        """The box's middle in each kept picture. The camera's path is smoothed, which keeps even a knock."""
        if self._places is None:
            centres, origins = np.hsplit(np.reshape(self._path, (-1, 4)), 2)
            path = cv2.filter2D(centres, -1, _SAVITZKY_GOLAY, borderType=cv2.BORDER_REPLICATE)
            self._places = path / self.factor + origins
        return self._places
