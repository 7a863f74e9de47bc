"""The art styles, and a pen that draws the same shapes in any of them."""

import colorsys
import random
from dataclasses import dataclass, replace

from PIL import Image, ImageColor, ImageDraw, ImageFilter

Extent = tuple[float, float, float, float]  # left, top, right, bottom, with y down


@dataclass(frozen=True)
class Look:
    pixelated: bool
    outline: str | None
    sky: tuple[str, str]
    sun: str
    cloud: str
    far: str
    near: str
    trunk: str
    turf: str
    soil: str
    stones: tuple[str, str]
    body: str
    belly: str
    scarf: str
    boots: str
    eye: str
    passer: str


# fmt: off
LOOKS = {
    "pixel": Look(
        pixelated=True, outline="#2a1b30", sky=("#5aa9e0", "#d6eef0"), sun="#fff3b8", cloud="#f6fbff",
        far="#8fb4d4", near="#62a888", trunk="#4d7a6c", turf="#7ac74f", soil="#6b4636",
        stones=("#8a5d42", "#54362e"), body="#ee7a2d", belly="#fff0d6", scarf="#2f5fd0", boots="#59302a",
        eye="#2a1b30", passer="#b05cc8",
    ),
    "smooth": Look(
        pixelated=False, outline=None, sky=("#f7b7a3", "#fdeccd"), sun="#fffaf0", cloud="#fde0d2",
        far="#e8a9a4", near="#c98ba0", trunk="#a8728f", turf="#f2c66d", soil="#5b4272",
        stones=("#6f5388", "#49345e"), body="#17707e", belly="#e6f7f2", scarf="#e8433f", boots="#123b4a",
        eye="#10222c", passer="#f08a24",
    ),
    "dark": Look(
        pixelated=False, outline=None, sky=("#0c1020", "#1c2638"), sun="#77839a", cloud="#1b2336",
        far="#182033", near="#222d3d", trunk="#1a222e", turf="#34474a", soil="#15181f",
        stones=("#222733", "#0e1015"), body="#46506a", belly="#66718a", scarf="#70404c", boots="#303749",
        eye="#c9d6a8", passer="#4a4060",
    ),
}
# fmt: on


def recoloured(look: Look, world: int) -> Look:
    """The sky, the hills and the ground each get another hue. World 0 is the look itself."""
    if not world:
        return look
    rng = random.Random(f"colours {world}")
    sky, hills, ground = rng.uniform(-0.2, 0.2), rng.random(), rng.random()
    return replace(
        look,
        sky=(_turned(look.sky[0], sky), _turned(look.sky[1], sky)),
        far=_turned(look.far, sky),
        near=_turned(look.near, hills),
        trunk=_turned(look.trunk, hills),
        turf=_turned(look.turf, ground),
        soil=_turned(look.soil, ground),
        stones=(_turned(look.stones[0], ground), _turned(look.stones[1], ground)),
    )


def from_hls(hue: float, lightness: float, saturation: float) -> str:
    parts = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def _turned(colour: str, turn: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in ImageColor.getrgb(colour)[:3]))
    return from_hls(hue + turn, lightness, saturation)


class Pen:
    """Draws in game pixels. `finish` gives a picture with `scale` of its own pixels to each."""

    def __init__(self, look: Look, extent: Extent, scale: int) -> None:
        self._look, self._scale, self._origin = look, scale, extent[:2]
        self._fine = 1 if look.pixelated else max(4, scale)
        self._size = (round(extent[2] - extent[0]), round(extent[3] - extent[1]))
        self._image = Image.new("RGBA", (self._size[0] * self._fine, self._size[1] * self._fine))
        self._draw = ImageDraw.Draw(self._image)

    def oval(self, colour: str, x: float, y: float, half_width: float, half_height: float) -> None:
        extent = (x - half_width, y - half_height, x + half_width, y + half_height)
        self._draw.ellipse(self._corners(extent), colour)

    def block(self, colour: str, extent: Extent, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._corners(extent), round(radius * self._fine), colour)

    def shape(self, colour: str, *points: tuple[float, float]) -> None:
        self._draw.polygon([self._at(*point) for point in points], colour)

    def finish(self, outlined: bool = False) -> Image.Image:
        image = self._image
        if outlined and self._look.outline:
            image = Image.new("RGBA", image.size, self._look.outline)
            image.putalpha(self._image.getchannel("A").filter(ImageFilter.MaxFilter(3)))
            image.alpha_composite(self._image)
        resample = Image.Resampling.NEAREST if self._look.pixelated else Image.Resampling.BOX
        return image.resize((self._size[0] * self._scale, self._size[1] * self._scale), resample)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self._origin[0]) * self._fine), round((y - self._origin[1]) * self._fine)

    def _corners(self, extent: Extent) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._at(*extent[:2]), self._at(*extent[2:])
        return left, top, max(left, right - 1), max(top, bottom - 1)
