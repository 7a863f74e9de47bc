"""A thumb of true size, reaching in from the right. Lengths are millimetres as the camera sees them."""

import math

import numpy as np

from measurements.simulator.layers import Layer, Sketch
from measurements.simulator.rig import Floats

SKINS = ((214, 160, 132), (150, 102, 74), (232, 190, 168), (98, 66, 50))
RADIUS, LENGTH = 8.5, 150.0  # of its tip, and of the thumb and hand together
SLOPE = 0.2  # it comes from a little nearer the camera, so from lower in the picture
WIDENING = 0.07  # of the radius, along its length
# Where its pad lies, from the middle of the cap's top, when it just touches the cap and when it hides it.
BESIDE, OVER = np.array([13.0, 4.5]), np.array([-5.5, 9.5])
EXTENT = (-16, -26, LENGTH, 60)  # about the pad, which is the lowest point of the tip


def outside_thumb(x: Floats, y: Floats) -> Floats:
    """The distance from its outline, of points measured from the pad."""
    along, across = _axes(x, y)
    reach = np.maximum(along, 0)
    return np.asarray(np.hypot(along - reach, across) - RADIUS - WIDENING * reach)


def place_pad(cover: float, x: Floats, y: Floats) -> Floats:
    """Where the pad must be to hide that share of these points."""
    places = np.linspace(BESIDE, OVER, 120)
    hidden = np.array([np.mean(outside_thumb(x - across, y - down) < 0) for across, down in places])
    # All of the cap means wherever the thumb lands, so it goes further than just enough.
    return np.asarray(OVER if cover >= 1 else places[np.argmax(hidden >= cover)])


def draw_thumb(seed: int, px_per_mm: float, blur_px: float) -> tuple[Layer, Floats]:
    """With the pixel at which its pad is."""
    left, top, right, bottom = (round(side * px_per_mm) for side in EXTENT)
    sketch = Sketch((right - left, bottom - top), (-left, -top), px_per_mm)
    x, y = sketch.x, sketch.y
    along, across = _axes(x, y)
    outside = outside_thumb(x, y)
    sketch.fill(outside_thumb(x + 1, y - 2), (0, 0, 0), opacity=0.35, soft_mm=4)
    rounded = np.sqrt(np.clip(-outside / RADIUS, 0, 1))
    light = 0.66 + 0.34 * rounded - 0.14 * np.clip(across / RADIUS, -1, 1)
    creases = np.exp(-(((along - 23) / 4) ** 2)) * np.sin(2.4 * along + 0.04 * across**2)
    skin = np.array(SKINS[seed % len(SKINS)])
    sketch.fill(outside, np.minimum((light + 0.06 * creases)[..., None] * skin, 255))
    nail = 3.2 * (np.hypot((along - 1.5) / 6.2, (across + 3.8) / 3.2) - 1)
    sketch.fill(nail - 0.4, 0.72 * skin, opacity=0.6)
    sketch.fill(nail, 0.55 * skin + (108, 92, 92))
    sketch.fill(np.hypot((along - 1) / 3, across + 4.6) - 0.6, (255, 250, 245), opacity=0.45, soft_mm=1)
    return sketch.layer(blur_px), np.array([-left, -top], np.float64)


def _axes(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """From the middle of the tip: towards the hand, and across the thumb downwards."""
    cos, sin = math.cos(SLOPE), math.sin(SLOPE)
    return x * cos + (y + RADIUS) * sin, (y + RADIUS) * cos - x * sin
