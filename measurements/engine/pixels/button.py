"""Keep a small, steady picture of the button from every capture frame."""

import math
from array import array
from typing import IO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.pixels.matching import Template, cheapest, refine, search, take_template
from measurements.engine.pixels.regions import Region, stack_colours, transform
from measurements.engine.pixels.spool import Spool
from measurements.engine.setup import ButtonMark
from measurements.engine.video.capture import Capture, Frame

# The button is shrunk until its box is under twice this wide: enough to see a tenth of its travel.
LEAST_BOX_PX = 14
# The controller around the box shows how the camera has moved. Its reach, in sizes of the box.
CONTEXT = 1.1
LEAST_CONTEXT_PX = 22
# Sway is slow, so it is measured at this interval and smoothed over as long again.
SWAY_SECONDS = 1 / 30
SWAY_POINTS = 250
NUDGED_MISFIT = 0.4
BORDER_PX = 2


class ButtonSampler:
    def __init__(self, capture: Capture, mark: ButtonMark, file: IO[bytes]) -> None:
        x, y, width, height = mark.box
        factor = 2 ** max(int(math.log2(math.sqrt(width * height) / LEAST_BOX_PX)), 0)
        reach = max(CONTEXT * math.sqrt(width * height), LEAST_CONTEXT_PX * factor)
        around = [(x - reach, y - reach), (x + width + reach, y + height + reach)]
        self._region = Region(capture, around, factor)
        box = transform(self._region.from_picture, [(x, y), (x + width - 1, y + height - 1)])
        self._centre = box.mean(0)
        self._box = np.maximum(np.round(np.ptp(box, axis=0)).astype(int) + 1, 3)
        self._kept = tuple((self._box + 2 * BORDER_PX).tolist())
        self._kept_middle = (np.array(self._kept) - 1) / 2
        self._crop, self._cut_at = [0, 0], tuple(self._centre)
        self.is_lamp = mark.indicator == "light"
        self._spool = Spool(file, (self._kept[1], self._kept[0], 3))
        self._every = max(round(SWAY_SECONDS * capture.fps), 1)
        self._controller: Template | None = None
        self._first_light = 1.0
        self._shift = np.zeros(2)
        self._sway: list[Array] = []
        self._smooth_sway: Array | None = None
        self._crops, self._light = array("h"), array("f")
        self.indices, self.times = array("l"), array("d")

    def __len__(self) -> int:
        return len(self._spool)

    def add(self, frame: Frame) -> None:
        luma, *colour = self._region.cut(frame)
        context = stack_colours(luma, *(cv2.resize(plane, luma.shape[::-1]) for plane in colour))
        light = cv2.mean(luma)[0] + 1
        if len(self) % self._every == 0:
            self._follow_sway(context, light)
            self._crop = np.round(self._shift).astype(int).tolist()
            self._cut_at = tuple(np.round(self._centre - self._kept_middle) + self._crop + self._kept_middle)
        self._spool.append(cv2.getRectSubPix(context, self._kept, self._cut_at))
        self._crops.extend(self._crop)
        self._light.append(light)
        self.indices.append(frame.index)
        self.times.append(frame.time)

    def pictures(self, start: int, stop: int) -> Array:
        """One row for each frame, with sway and the room's light taken out, in grey levels."""
        if self._smooth_sway is None:
            self._smooth_sway = cv2.GaussianBlur(np.array(self._sway), (1, 5), 0, sigmaY=0.8)
        start, stop = max(start, 0), min(stop, len(self))
        moments = np.arange(start, stop) / self._every
        sway = np.column_stack(
            [np.interp(moments, np.arange(len(self._sway)), s) for s in self._smooth_sway.T]
        )
        centres = sway - np.reshape(self._crops[2 * start : 2 * stop], (-1, 2)) + self._kept_middle
        size = tuple(self._box.tolist())
        steady = [
            cv2.GaussianBlur(cv2.getRectSubPix(kept, size, centre, patchType=cv2.CV_32F), (3, 3), 0.7)
            for kept, centre in zip(self._spool.read(start, stop), centres.tolist(), strict=True)
        ]
        pictures = np.array(steady).reshape(stop - start, -1, 3) - np.array([0, 128, 128], np.float32)
        # A lamp is most of its box's light, so it is judged against its surroundings.
        light = (
            np.array(self._light[start:stop], np.float32) if self.is_lamp else pictures[:, :, 0].mean(1) + 1
        )
        rows: Array = pictures.reshape(stop - start, -1) * (self._first_light / light)[:, None]
        return rows

    def _follow_sway(self, context: Array, light: float) -> None:
        if self._controller is None:
            self._first_light = light
        gain = self._first_light / light
        even = np.array([[gain, 0, 0, 0], [0, gain, 0, 128 * (1 - gain)], [0, 0, gain, 128 * (1 - gain)]])
        context = cv2.GaussianBlur(cv2.transform(context, even), (3, 3), 0.7)
        if self._controller is None:
            rows, columns = np.indices(context.shape[:2])
            beside = np.abs(np.dstack([columns, rows]) - self._centre) > self._box / 2 + 1
            self._controller = take_template(context, beside.any(2) * 1.0, np.zeros(2, int), 2 * SWAY_POINTS)
            self._misfits = np.zeros(len(self._controller))
        if len(self._controller) > SWAY_POINTS // 5:
            self._shift = self._match_controller(self._controller, context)
        self._sway.append(self._shift)

    def _match_controller(self, controller: Template, context: Array) -> Array:
        # The hand is in the template too. Its points keep failing to match, and so drop out.
        steady = controller.where(self._misfits <= max(np.median(self._misfits), 0.05))
        exact = context.astype(np.float32)
        match = refine(steady, exact, self._shift)
        if match.misfit > NUDGED_MISFIT:
            first = np.round(self._shift).astype(int) - 6
            nudged = refine(
                steady, exact, cheapest(search(steady.first(80), context, first, (13, 13)))[0] + first
            )
            if nudged.misfit > NUDGED_MISFIT:
                return self._shift
            match = nudged
        if len(self._sway) % 4 == 0:
            self._misfits += 0.1 * (refine(controller, exact, match.position).misfits - self._misfits)
        return match.position
