"""The desk, the monitor's frame and the controller, seen from above at an angle."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from measurements.simulator.rig import Pixels, Rig

# On the rig's stage: left, top, right, bottom.
BUTTON = (280, 287, 318, 322)
LAMP = (233, 293, 251, 309)
PAD = (152, 293, 202, 327)
_MOVING = (140, 272, 384, 360)
_TRAVEL = 7.0
_FINE = 3  # drawn this much larger and reduced, so that the button moves by fractions of a pixel
_DEPTH_STEPS, _LAMP_STEPS = 20, 8


class Room:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._picture = _backdrop(rig)
        left, top = (round(value) for value in rig.from_stage(*_MOVING[:2]))
        right, bottom = (round(value) for value in rig.from_stage(*_MOVING[2:]))
        self._area = (slice(top, bottom), slice(left, right))
        self._size = (right - left, bottom - top)
        large = ((_MOVING[2] - _MOVING[0]) * _FINE, (_MOVING[3] - _MOVING[1]) * _FINE)
        self._body = Image.fromarray(self._picture[self._area]).resize(large)
        _draw_body(_Brush(self._body))
        self._controller = lru_cache(maxsize=128)(self._draw_controller)

    def picture(self, depth: float, lit: float, direction: int) -> Pixels:
        """Black where the screen is. The array is reused by the next call."""
        lamp = round(lit * _LAMP_STEPS) if self._rig.camera.indicator == "light" else None
        self._picture[self._area] = self._controller(round(depth * _DEPTH_STEPS), lamp, direction)
        return self._picture

    def _draw_controller(self, depth_step: int, lamp: int | None, direction: int) -> Pixels:
        image = self._body.copy()
        brush = _Brush(image)
        if direction:
            x = 177 + direction * 14
            brush.slab((x - 8, 304, x + 8, 314), 2, (112, 118, 134))
        if lamp is not None:
            glow = lamp / _LAMP_STEPS
            brush.oval(242, 301, 7, 6, (40, 40, 46))
            brush.oval(
                242, 301, 5.5, 4.5, (round(30 + 120 * glow), round(62 + 193 * glow), round(40 + 110 * glow))
            )
        _draw_button(brush, depth_step / _DEPTH_STEPS)
        return np.asarray(image.resize(self._size, Image.Resampling.BOX))


class _Brush:
    """Draws in the stage's coordinates. A colour with a fourth number is translucent."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA")

    def oval(self, x: float, y: float, across: float, down: float, colour: tuple[int, ...]) -> None:
        self._draw.ellipse(self._scaled((x - across, y - down, x + across, y + down)), colour)

    def slab(self, box: tuple[float, ...], radius: float, colour: tuple[int, ...]) -> None:
        self._draw.rounded_rectangle(self._scaled(box), radius * _FINE, colour)

    def limb(self, x: float, y: float, girth: float, colour: tuple[int, ...]) -> None:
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
    brush.slab((146, 292, 346, 352), 24, (0, 0, 0, 70))
    brush.slab((143, 288, 340, 347), 24, (140, 140, 148))
    brush.slab((143, 280, 340, 338), 24, (206, 205, 208))
    for x in (214, 238):
        brush.slab((x, 320, x + 17, 325), 2, (104, 106, 116))
    for drop, colour in ((3, (22, 24, 30)), (0, (56, 60, 72))):
        brush.slab((154, 303 + drop, 200, 315 + drop), 2, colour)
        brush.slab((170, 294 + drop, 184, 324 + drop), 2, colour)
    brush.oval(299, 309, 17, 11, (58, 58, 66))


def _draw_button(brush: _Brush, depth: float) -> None:
    top = 300 + _TRAVEL * max(depth, 0)
    tip = 300 + _TRAVEL * depth
    lift = 1 - depth
    brush.oval(299 - 4 * (1 - max(depth, 0)), 310, 15, 10, (0, 0, 0, 60))
    brush.oval(299, 308, 14, 9, (16, 62, 128))
    brush.slab((285, top, 313, 308), 0, (16, 62, 128))
    brush.oval(299, top, 14, 9, (48, 132, 226))
    brush.oval(293, top - 3, 4, 2, (170, 212, 255))
    brush.limb(308 - 4 * lift, 311 + 2 * lift, 10, (0, 0, 0, 55))
    brush.limb(309, tip + 1, 10, (176, 120, 92))
    brush.limb(310, tip - 0.5, 8.5, (208, 152, 120))
    brush.oval(311, tip, 5, 4, (232, 192, 176))


def _backdrop(rig: Rig) -> Pixels:
    width, height = rig.camera.size
    chance = np.random.default_rng(7)
    grain = cv2.resize(chance.normal(1, 0.05, (90, 6, 1)), (width, height), interpolation=cv2.INTER_CUBIC)
    picture = np.clip(grain[..., None] * (126, 94, 68), 0, 255).astype(np.uint8)
    picture[: round(rig.from_stage(0, 236)[1])] = (78, 84, 92)
    image = Image.fromarray(picture)
    draw = ImageDraw.Draw(image)
    outward = ((-1, -1), (1, -1), (1, 1.4), (-1, 1.4))
    for margin, colour in ((9, (34, 35, 40)), (1, (0, 0, 0))):
        reach = margin * rig.zoom
        frame = [
            (x + dx * reach, y + dy * reach) for (x, y), (dx, dy) in zip(rig.corners, outward, strict=True)
        ]
        draw.polygon(frame, colour)
    # A note and a box: things with corners, such as any real desk has.
    draw.polygon(
        [rig.from_stage(*at) for at in ((38, 292), (96, 286), (104, 330), (42, 338))], (222, 204, 116)
    )
    for y in (302, 311, 320):
        draw.line([rig.from_stage(48, y), rig.from_stage(90, y - 5)], (110, 98, 70), max(1, round(rig.zoom)))
    draw.polygon(
        [rig.from_stage(*at) for at in ((404, 284), (458, 290), (452, 326), (396, 318))], (52, 84, 78)
    )
    return np.array(image.filter(ImageFilter.GaussianBlur(0.6 * rig.zoom)))
