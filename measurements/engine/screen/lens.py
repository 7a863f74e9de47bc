"""Lens distortion, measured from how the screen's edges bow (the plumb-line method)."""

from dataclasses import dataclass

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.tuning import TUNING

_ALONG = np.linspace(0.03, 0.97, 20)
_STEP = 0.02


@dataclass(frozen=True)
class Lens:
    """One radial term about the picture's middle. Barrel distortion is positive."""

    size: tuple[int, int]
    distortion: float = 0.0

    def straighten(self, points: Array) -> Array:
        middle = (np.array(self.size) - 1) / 2
        away = points - middle
        reach = (away**2).sum(-1, keepdims=True) / (middle**2).sum()
        return np.asarray(middle + away * (1 + self.distortion * reach))

    def bend(self, points: Array) -> Array:
        if not self.distortion:
            return points
        middle = (np.array(self.size) - 1) / 2
        away = points - middle
        reach = (away**2).sum(-1, keepdims=True) / (middle**2).sum()
        scale = np.ones_like(reach)
        for _ in range(4):  # Newton's method
            bent = self.distortion * reach * scale**2
            scale -= (scale * (1 + bent) - 1) / np.maximum(1 + 3 * bent, 0.5)
        return np.asarray(middle + away * scale)


def measure_lens(luma: Array, corners: Array) -> Lens:
    """`corners` are in `luma`'s pixels."""
    size = (luma.shape[1], luma.shape[0])
    unit = min(size) / 720
    smooth = cv2.GaussianBlur(luma, (0, 0), unit)
    tried = np.arange(-TUNING.most_distortion / 5, TUNING.most_distortion + _STEP / 2, _STEP).round(3)
    fits = np.array([_edge_strength(smooth, Lens(size, float(k)), corners, unit) for k in tried])
    best = int(fits.argmax())
    is_bowed = abs(tried[best]) > _STEP and fits[best] > TUNING.bowed_advantage * fits[np.abs(tried).argmin()]
    return Lens(size, float(tried[best]) if is_bowed else 0.0)


def _edge_strength(luma: Array, lens: Lens, corners: Array, unit: float) -> float:
    """How steep the picture is across the four sides, each moved a little to where it is steepest."""
    starts = lens.straighten(corners)
    sides = np.roll(starts, -1, axis=0) - starts
    normals = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
    lines = lens.bend(starts[:, None] + _ALONG[:, None] * sides[:, None])
    # A dark picture shows no edge of its own, but the bezel's outer edge bows in the same way.
    doubt = TUNING.corner_doubt_px
    shifts = unit * np.arange(-TUNING.widest_bezel_px, TUNING.widest_bezel_px, 1.5)
    tilts = unit * np.linspace(-doubt, doubt, 5)
    offsets = shifts[:, None, None] + tilts[:, None] * (2 * _ALONG - 1)
    points = lines[:, None, None] + offsets[None, ..., None] * normals[:, None, None, None]
    inner, outer = (
        cv2.remap(
            luma,
            (points + way * unit * normals[:, None, None, None])
            .astype(np.float32)
            .reshape(-1, len(_ALONG), 2),
            None,
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )
        for way in (-1, 1)
    )
    # The root keeps one bright stretch from outvoting the rest of its side.
    steepness = np.sqrt(cv2.absdiff(inner, outer).astype(np.float32))
    return float(steepness.reshape(4, -1, len(_ALONG)).mean(2).max(1).sum())
