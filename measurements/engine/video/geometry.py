"""How the stored picture is turned, mirrored and stretched for showing."""

import math
import struct
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

MAX_STRETCH = 4  # anamorphic video reaches 2; far beyond that the header is wrong


@dataclass(frozen=True)
class Geometry:
    """A player stretches the stored picture, turns it anticlockwise, then mirrors it left to right."""

    stored_width: int
    stored_height: int
    pixel_aspect: float = 1.0
    rotation: int = 0
    mirrored: bool = False

    @property
    def stretched(self) -> tuple[int, int]:
        """With square pixels. Like a browser, this only ever enlarges a side."""
        return (
            round(self.stored_width * max(self.pixel_aspect, 1)),
            round(self.stored_height / min(self.pixel_aspect, 1)),
        )

    @property
    def shown(self) -> tuple[int, int]:
        width, height = self.stretched
        return (height, width) if self.rotation % 180 else (width, height)

    def to_stored(self) -> NDArray[np.float64]:
        """Maps (x, y, 1) as shown to the stored luma plane. Whole numbers are pixel centres in both."""
        stored = np.array([self.stored_width, self.stored_height])
        turn_back = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), self.rotation // 90)
        linear = np.diag(stored / self.stretched) @ turn_back @ np.diag([-1 if self.mirrored else 1, 1])
        matrix = np.eye(3)
        matrix[:2, :2] = linear
        matrix[:2, 2] = (stored - 1) / 2 - linear @ ((np.array(self.shown) - 1) / 2)
        return matrix


def read_geometry(picture: VideoFrame, pixel_aspect: Fraction | None) -> Geometry:
    aspect = float(pixel_aspect or 1)
    if not 1 / MAX_STRETCH <= aspect <= MAX_STRETCH:
        aspect = 1.0
    matrix = picture.side_data.get("DISPLAYMATRIX")
    a, b, _, c, d = struct.unpack_from("=5i", bytes(matrix)) if matrix else (1, 0, 0, 0, 1)
    mirrored = a * d - b * c < 0
    quarters = round(math.atan2(-b, -a if mirrored else a) / (math.pi / 2))
    return Geometry(picture.width, picture.height, aspect, quarters % 4 * 90, mirrored)
