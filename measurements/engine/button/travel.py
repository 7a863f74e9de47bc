"""A button that is seen to travel. The cap gathers speed and stops dead; the thumb goes on squashing."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.indicator import Closings, Stroke
from measurements.engine.button.strokes import time_strokes
from measurements.engine.button.tuning import TUNING

_EVEN_LEVEL = 80
# Keeps a box with nothing in it from moving with its noise: a slope of half a level a pixel.
_FLAT = 0.25


class Travel:
    least_stroke = TUNING.least_travel_px

    def prepare(self, pictures: Array) -> Array:
        """Compression passes a lamp's flicker on block by block, so each part is judged by its own light."""
        count, rows, columns = pictures.shape[:3]
        down, across = (_blurring(side, min(rows, columns) / 6) for side in (rows, columns))
        light = down @ np.ascontiguousarray(pictures[..., 0]) @ across.T
        even = pictures * (_EVEN_LEVEL / (np.maximum(light, 0) + _EVEN_LEVEL / 8))[..., None]
        smooth: Array = cv2.GaussianBlur(even.reshape(-1, columns, 3), (3, 3), 0.7)
        return smooth.reshape(count, rows, columns, 3)[:, 1:-1]

    def position(self, prepared: Array) -> Array:
        """Downward optical flow (Lucas and Kanade), added up."""
        middles = prepared[1:] + prepared[:-1]
        slopes = ((middles[:, 2:] - middles[:, :-2]) / 4).reshape(len(middles), -1)
        changes = (prepared[:-1, 1:-1] - prepared[1:, 1:-1]).reshape(slopes.shape)
        steps = np.vecdot(slopes, changes) / (np.vecdot(slopes, slopes) + _FLAT * slopes.shape[1] / 3)
        return np.append(0, np.cumsum(steps))

    def closings(self, strokes: Sequence[Stroke]) -> Closings:
        timing = time_strokes(strokes, [self.position(self.prepare(stroke.pictures)) for stroke in strokes])
        is_hidden = bool(np.median([_covered(stroke) for stroke in strokes]) > TUNING.hidden_cap_share)
        return Closings(timing.times, timing.doubts, timing.sizes, timing.shared_doubt, is_hidden)


def _covered(stroke: Stroke) -> float:
    """How much of the pressed box's middle is the colour of something that reaches in from outside."""
    picture = (
        stroke.pictures[stroke.down + 1 :][:3].mean(0)
        if len(stroke.times) > stroke.down + 1
        else stroke.pictures[-1]
    )
    rows, columns = (np.linspace(-1, 1, side) for side in picture.shape[:2])
    # The nail is in the upper half, and whatever shows of the cap is in the lower.
    middle = (np.hypot(columns, rows[:, None]) < 0.55) & (rows[:, None] > -0.1)
    # Shading changes a colour's length and not its direction.
    hues = picture / np.sqrt((picture**2).sum(2, keepdims=True) + 1)
    usual = np.median(hues[middle], axis=0)
    alike = hues @ usual > np.linalg.norm(usual) * np.cos(np.radians(TUNING.same_colour_degrees))
    rim = np.concatenate([alike[0], alike[-1], alike[:, 0], alike[:, -1]])
    # A grey cap on a grey controller is one colour too, but skin is never grey.
    is_grey = usual[0] > np.linalg.norm(usual) * np.cos(np.radians(TUNING.same_colour_degrees))
    return float(alike[middle].mean()) if rim.mean() > 0.15 and not is_grey else 0.0


def _blurring(size: int, deviation: float) -> Array:
    weights = np.exp(-(((np.arange(size)[:, None] - np.arange(size)) / deviation) ** 2) / 2)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)
