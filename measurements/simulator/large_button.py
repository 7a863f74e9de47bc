"""A controller with a large button in full view, seen from above at an angle."""

from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageDraw

from measurements.simulator.looks import Extent
from measurements.simulator.presses import Presses
from measurements.simulator.rig import Pixels, Rig

_MOVING = (140, 272, 384, 360)
_TRAVEL = 7.0
_FINE = 3  # drawn this much larger and reduced, so that the button moves by fractions of a pixel
_DEPTH_STEPS, _LAMP_STEPS = 20, 8


class LargeButton:
    """`button`, `lamp` and `pad` are in the rig's layout, and `area` is what `picture` covers."""

    button: Extent = (280, 287, 318, 322)
    lamp: Extent = (233, 293, 251, 309)
    pad: Extent = (152, 293, 202, 327)

    def __init__(self, rig: Rig, presses: Presses, room: Pixels) -> None:
        self._rig, self._presses = rig, presses
        left, top = (round(value) for value in rig.from_layout(*_MOVING[:2]))
        right, bottom = (round(value) for value in rig.from_layout(*_MOVING[2:]))
        self.area = (slice(top, bottom), slice(left, right))
        self._size = (right - left, bottom - top)
        large = ((_MOVING[2] - _MOVING[0]) * _FINE, (_MOVING[3] - _MOVING[1]) * _FINE)
        self._body = Image.fromarray(room[self.area]).resize(large)
        _draw_body(_Brush(self._body))
        self._controller = lru_cache(maxsize=128)(self._draw_controller)

    def picture(self, time: float, direction: int) -> MatLike:
        lit = self._presses.closed_share(time, self._rig.exposure)
        lamp = round(lit * _LAMP_STEPS) if self._rig.camera.indicator == "light" else None
        return self._controller(round(self._presses.depth(time) * _DEPTH_STEPS), lamp, direction)

    def _draw_controller(self, depth_step: int, lamp: int | None, direction: int) -> MatLike:
        image = self._body.copy()
        brush = _Brush(image)
        if direction:
            x = 177 + direction * 14
            brush.box((x - 8, 304, x + 8, 314), 2, (112, 118, 134))
        if lamp is not None:
            glow = lamp / _LAMP_STEPS
            brush.oval(242, 301, 7, 6, (40, 40, 46))
            brush.oval(
                242, 301, 5.5, 4.5, (round(30 + 120 * glow), round(62 + 193 * glow), round(40 + 110 * glow))
            )
        _draw_button(brush, depth_step / _DEPTH_STEPS)
        picture = np.asarray(image.resize(self._size, Image.Resampling.BOX))
        defocus = self._rig.camera.defocus_px
        return cv2.GaussianBlur(picture, (0, 0), defocus) if defocus else picture


class _Brush:
    """Draws in the rig's layout. A colour with a fourth number is translucent."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA")

    def oval(self, x: float, y: float, across: float, down: float, colour: tuple[int, ...]) -> None:
        self._draw.ellipse(self._scaled((x - across, y - down, x + across, y + down)), colour)

    def box(self, box: tuple[float, ...], radius: float, colour: tuple[int, ...]) -> None:
        self._draw.rounded_rectangle(self._scaled(box), radius * _FINE, colour)

    def thumb(self, x: float, y: float, girth: float, colour: tuple[int, ...]) -> None:
        """Reaches in from the lower right, to a round tip at (x, y)."""
        outline = [(x + girth * np.cos(a), y + 0.8 * girth * np.sin(a)) for a in np.linspace(2.5, 5.5, 14)]
        outline += [
            (x + 40 + girth, y + 26 - girth / 2),
            (x + 68, y + 80),
            (x + 26, y + 80),
            (x + 16, y + 32),
        ]
        self._draw.polygon(self._scaled(tuple(value for point in outline for value in point)), colour)

    @staticmethod
    def _scaled(values: tuple[float, ...]) -> list[int]:
        return [round((value - _MOVING[index % 2]) * _FINE) for index, value in enumerate(values)]


def _draw_body(brush: _Brush) -> None:
    brush.box((146, 292, 346, 352), 24, (0, 0, 0, 70))
    brush.box((143, 288, 340, 347), 24, (140, 140, 148))
    brush.box((143, 280, 340, 338), 24, (206, 205, 208))
    for x in (214, 238):
        brush.box((x, 320, x + 17, 325), 2, (104, 106, 116))
    for drop, colour in ((3, (22, 24, 30)), (0, (56, 60, 72))):
        brush.box((154, 303 + drop, 200, 315 + drop), 2, colour)
        brush.box((170, 294 + drop, 184, 324 + drop), 2, colour)
    brush.oval(299, 309, 17, 11, (58, 58, 66))


def _draw_button(brush: _Brush, depth: float) -> None:
    top = 300 + _TRAVEL * max(depth, 0)
    tip = 300 + _TRAVEL * depth
    lift = 1 - depth
    brush.oval(299 - 4 * (1 - max(depth, 0)), 310, 15, 10, (0, 0, 0, 60))
    brush.oval(299, 308, 14, 9, (16, 62, 128))
    brush.box((285, top, 313, 308), 0, (16, 62, 128))
    brush.oval(299, top, 14, 9, (48, 132, 226))
    brush.oval(293, top - 3, 4, 2, (170, 212, 255))
    brush.thumb(308 - 4 * lift, 311 + 2 * lift, 10, (0, 0, 0, 55))
    brush.thumb(309, tip + 1, 10, (176, 120, 92))
    brush.thumb(310, tip - 0.5, 8.5, (208, 152, 120))
    brush.oval(311, tip, 5, 4, (232, 192, 176))
