"""A lamp wired to the contact."""

from collections.abc import Sequence

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.indicator import Closings, Stroke
from measurements.engine.button.tuning import TUNING


class Lamp:
    least_stroke = TUNING.least_lamp_share

    def prepare(self, pictures: Array) -> Array:
        return pictures

    def position(self, prepared: Array) -> Array:
        return np.asarray(np.log(np.maximum(prepared[..., 0].mean((1, 2)), 0) + 10))

    def closings(self, strokes: Sequence[Stroke]) -> Closings:
        times, sizes = np.array([_lights(stroke) for stroke in strokes]).T
        return Closings(times, np.zeros(len(times)), sizes)


def _lights(stroke: Stroke) -> tuple[float, float]:
    """When the lamp comes on, and how far."""
    at, times = stroke.down, stroke.times
    dark, lit = np.median(stroke.depths[: max(at - 1, 1)][-4:]), np.median(stroke.depths[at:][:5])
    # A frame that is part lit was being exposed when the lamp came on. Its light is the square of its level.
    before, after = np.clip((stroke.depths[at - 1 : at + 1] - dark) / max(lit - dark, 1e-6), 0, 1) ** 2
    is_part_lit = before > 0.1 or after < 0.8
    late = 1.5 - before - after if is_part_lit else 0.5
    return float(times[at - 1] + late * (times[at] - times[at - 1])), float(lit - dark)
