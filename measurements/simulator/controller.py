"""A controller of true size under a thumb. Lengths are millimetres from the middle of the cap's top."""

import math
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.simulator import thumb
from measurements.simulator.layers import Colour, Layer, Sketch
from measurements.simulator.looks import Extent
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Floats, Pixels, Rig
from measurements.simulator.strokes import TRAVEL_MM, Posture, Strokes

PLACE = (305, 316)  # of the cap, in the rig's layout
# The camera looks down at 33°, which shortens heights a little and depths more.
HEIGHTS, DEPTHS = math.cos(math.radians(33)), math.sin(math.radians(33))
CAP_RADIUS, CAP_HEIGHT = 5.0, 2.6
FACE = CAP_HEIGHT * HEIGHTS  # how far below the cap's top the controller's face is seen
PAD_X, LAMP_X, LEFT_EDGE = -44.0, -22.0, -68.0
SHELLS = ((52, 54, 60), (200, 198, 192), (84, 70, 132))
CAPS = ((206, 58, 52), (66, 70, 78), (226, 190, 60), (58, 150, 96), (176, 178, 184))
DEPTH_STEPS, LAMP_STEPS = 40, 8  # the cap is drawn at this many depths, a tenth of a pixel apart
SMEAR_STEP_MM, MOST_SMEAR_STEPS = 0.12, 5  # movement during an exposure is drawn as several pictures


class TrueSizeController:
    """`button`, `lamp` and `pad` are in the rig's layout, and `area` is what `picture` covers."""

    def __init__(self, rig: Rig, presses: Presses, room: Pixels) -> None:
        camera = self._camera = rig.camera
        self._exposure, self._presses, self._strokes = rig.exposure, presses, Strokes(presses, camera)
        self.button = self._extent(-6.5, -5, 6.5, 7)
        self.lamp = self._extent(LAMP_X - 3, FACE - 2.7, LAMP_X + 3, FACE + 2.7)
        self.pad = self._extent(PAD_X - 12, FACE - 8, PAD_X + 12, FACE + 8)

        self._scale = camera.button_px / (2 * CAP_RADIUS) * rig.zoom
        x, y = rig.from_layout(*PLACE)
        left = max(round(x + LEFT_EDGE * self._scale), 0)
        top = math.ceil(max(down for _, down in rig.corners)) + 1
        self.area = (slice(top, rig.size[1]), slice(left, rig.size[0]))
        self._behind = room[self.area].copy()
        self._origin = np.array([x - left - 0.5, y - top - 0.5])
        self._body = Sketch((rig.size[0] - left, rig.size[1] - top), tuple(self._origin), self._scale)
        _draw_body(self._body, SHELLS[camera.seed % len(SHELLS)])
        self._layer, self._clamped = cache(self._draw), cache(self._draw_clamped)

        self._thumb, self._pad_pixel = thumb.draw_thumb(camera.seed, self._scale, camera.defocus_px)
        cap = _outside_drum(self._body.x, self._body.y, CAP_RADIUS, 0, FACE) < 0
        self._usual_pad = thumb.place_pad(camera.cover, self._body.x[cap], self._body.y[cap])
        self._out_of_shot = self._body.x.max() - self._usual_pad[0] - thumb.EXTENT[0]

    def picture(self, time: float, direction: int) -> MatLike:
        """All that is seen during an exposure centred on `time`."""
        lit = round(self._presses.closed_share(time, self._exposure) * LAMP_STEPS)
        lamp = lit if self._camera.indicator == "light" else None
        early, late = (self._strokes.at(time + side * self._exposure / 2) for side in (-1, 1))
        travel = math.dist(self._pad_at(early), self._pad_at(late))
        steps = min(max(math.ceil(travel / SMEAR_STEP_MM), 1), MOST_SMEAR_STEPS)
        moments = (time + self._exposure * ((step + 0.5) / steps - 0.5) for step in range(steps))
        picture, *others = (self._instant(self._strokes.at(moment), lamp, direction) for moment in moments)
        for count, other in enumerate(others, 2):
            picture = cv2.addWeighted(picture, 1 - 1 / count, other, 1 / count, 0)
        return picture

    def _instant(self, posture: Posture, lamp: int | None, direction: int) -> MatLike:
        look = round(posture.depth * DEPTH_STEPS), lamp, direction
        across, down, roll = posture.shift
        shift = self._scale * np.array([across, down])
        if self._camera.loose_mm:
            # It turns about the hand that holds its far end.
            pivot = (self._origin[0] + PAD_X * self._scale, self._origin[1])
            move = np.array(cv2.getRotationMatrix2D(pivot, -math.degrees(roll), 1), np.float64)
            move[:, 2] += shift
            picture = self._layer(*look).over(self._behind, move)
        else:
            move, picture = np.eye(2, 3), self._clamped(*look)
        # The pad stays on the cap while the thumb above it flattens and spreads.
        flattened = posture.squash * HEIGHTS / (2 * thumb.RADIUS)
        squash = np.diag([1 + flattened / 3, 1 - flattened])
        pad = move @ (*(self._origin + self._scale * self._pad_at(posture)), 1)
        return self._thumb.over(picture, np.column_stack([squash, pad - squash @ self._pad_pixel]))

    def _pad_at(self, posture: Posture) -> Floats:
        across = posture.aim[0] + posture.away * self._out_of_shot
        down = posture.aim[1] * DEPTHS + (posture.depth * TRAVEL_MM - posture.lift) * HEIGHTS
        return np.asarray(self._usual_pad + np.array([across, down]))

    def _draw_clamped(self, depth_step: int, lamp: int | None, direction: int) -> MatLike:
        return self._layer(depth_step, lamp, direction).over(self._behind)

    def _draw(self, depth_step: int, lamp: int | None, direction: int) -> Layer:
        sketch = self._body.copy()
        x, y = sketch.x, sketch.y
        if direction:
            sketch.fill(
                _outside_box(x - PAD_X - 7.5 * direction, y - FACE + 1.5, 3, 1.6, 0.5), (104, 108, 120)
            )
        if lamp is not None:
            glow = np.array([30, 62, 40]) + np.array([120.0, 193, 110]) * lamp / LAMP_STEPS
            sketch.fill(np.hypot(x - LAMP_X, y - FACE) - 1.6, glow)
        top = depth_step / DEPTH_STEPS * TRAVEL_MM * HEIGHTS
        _draw_cap(sketch, 0, 0, top, CAPS[self._camera.seed % len(CAPS)])
        return sketch.layer(self._camera.defocus_px)

    def _extent(self, left: float, top: float, right: float, bottom: float) -> Extent:
        scale, (x, y) = self._camera.button_px / (2 * CAP_RADIUS), PLACE
        return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale


def _draw_body(sketch: Sketch, shell: Colour) -> None:
    x, y, colour = sketch.x, sketch.y - FACE, np.array(shell, np.float64)
    sketch.fill(_outside_box(x + 19, y - 5, 44, 13, 10), (0, 0, 0), opacity=0.4, soft_mm=4)
    sketch.fill(_outside_box(x + 20, y - 2, 43, 13, 10), 0.6 * colour)
    sketch.fill(_outside_box(x + 20, y + 1.5, 43, 11, 10), colour * (1 - y[..., None] / 90).clip(0.5, 1.2))
    for drop, shade in ((0, (16, 16, 20)), (1.5, (38, 40, 46))):
        for across, down in ((11, 3.6 * DEPTHS), (3.6, 11 * DEPTHS)):
            sketch.fill(_outside_box(x - PAD_X, y + drop, across, down, 0.6), shade)
    sketch.fill(_outside_box(x + 22, y - 5.5, 4, 0.9, 0.9), 0.45 * colour)
    _draw_cap(sketch, -12, -6.5, 0, (120, 124, 134))  # a neighbour, which is never pressed


def _draw_cap(sketch: Sketch, across: float, down: float, top: float, colour: Colour) -> None:
    x, y, paint = sketch.x - across, sketch.y - down, np.array(colour, np.float64)
    sketch.fill(_outside_drum(x, y, CAP_RADIUS + 0.5, FACE, FACE), (14, 14, 16))
    sketch.fill(_outside_drum(x, y, CAP_RADIUS, top, FACE), 0.55 * paint)
    sketch.fill(_outside_drum(x, y, CAP_RADIUS, top, top), paint)
    sketch.fill(_outside_drum(x + 2.2, y + 0.7, 1.3, top, top), (255, 255, 255), opacity=0.5, soft_mm=1)


def _outside_drum(x: Floats, y: Floats, radius: float, top: float, bottom: float) -> Floats:
    """An upright cylinder, whose ends are seen as ellipses."""
    return np.asarray((np.hypot(x, (y - np.clip(y, top, bottom)) / DEPTHS) - radius) * DEPTHS)


def _outside_box(x: Floats, y: Floats, across: float, down: float, corner: float) -> Floats:
    beyond = np.maximum(np.abs(x) - across + corner, 0), np.maximum(np.abs(y) - down + corner, 0)
    return np.asarray(np.hypot(*beyond) - corner)
