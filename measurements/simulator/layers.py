"""Pictures with soft edges that can be moved by a fraction of a pixel and laid over others."""

import copy
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from measurements.simulator.rig import Floats

Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Layer:
    colour: MatLike  # already multiplied by its opacity
    clear: MatLike  # how much of what is behind shows through, out of 255, in three channels

    def over(self, behind: MatLike, move: Floats | None = None) -> MatLike:
        """`move` is an affine map from this layer's pixels to those of `behind`."""
        colour, clear = self.colour, self.clear
        if move is not None:
            size = (behind.shape[1], behind.shape[0])
            colour = cv2.warpAffine(colour, move, size)
            clear = cv2.warpAffine(clear, move, size, borderValue=(255, 255, 255))
        return cv2.add(cv2.multiply(behind, clear, scale=1 / 255), colour)


class Sketch:
    """A layer in the making. `x` and `y` are each pixel's millimetres from `origin`."""

    def __init__(self, size: tuple[int, int], origin: tuple[float, float], px_per_mm: float) -> None:
        self._px_per_mm = px_per_mm
        rows, columns = np.indices(size[::-1])
        self.x, self.y = (columns - origin[0]) / px_per_mm, (rows - origin[1]) / px_per_mm
        self._colour = np.zeros((*size[::-1], 3), np.float32)
        self._clear = np.ones((*size[::-1], 1), np.float32)

    def copy(self) -> "Sketch":
        other = copy.copy(self)
        other._colour, other._clear = self._colour.copy(), self._clear.copy()
        return other

    def fill(self, outside: Floats, colour: Colour | Floats, opacity: float = 1, soft_mm: float = 0) -> None:
        """`outside` is each pixel's distance from a shape in millimetres, and negative within it."""
        share = opacity * np.clip(0.5 - outside / max(soft_mm, 1 / self._px_per_mm), 0, 1)
        touched = share > 0
        paint, share = np.broadcast_to(colour, self._colour.shape)[touched], share[touched][:, None]
        self._colour[touched] += share * (paint - self._colour[touched])
        self._clear[touched] *= 1 - share

    def layer(self, blur_px: float) -> Layer:
        parts = [self._colour, cv2.merge([255 * self._clear] * 3)]
        if blur_px:
            parts = [cv2.GaussianBlur(part, (0, 0), blur_px) for part in parts]
        return Layer(*(cv2.convertScaleAbs(part) for part in parts))
