"""How the stored picture is cropped, stretched, turned and mirrored for showing."""

import math
import struct
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from measurements.engine.video.crop import Crop

MAX_STRETCH = 4  # anamorphic video reaches 2; far beyond that the header is wrong


@dataclass(frozen=True)
class Geometry:
    """A player crops the stored picture, stretches it, turns it anticlockwise, then mirrors it sideways."""

    stored_width: int
    stored_height: int
    crop: Crop
    pixel_aspect: float = 1.0
    rotation: int = 0
    mirrored: bool = False

    @property
    def stretched(self) -> tuple[int, int]:
        """With square pixels. Like a browser, this only ever enlarges a side."""
        return (
            round(self.crop.width * max(self.pixel_aspect, 1)),
            round(self.crop.height / min(self.pixel_aspect, 1)),
        )

    @property
    def shown(self) -> tuple[int, int]:
        width, height = self.stretched
        return (height, width) if self.rotation % 180 else (width, height)

    def to_stored(self) -> NDArray[np.float64]:
        """Maps (x, y, 1) as shown to the stored luma plane. Whole numbers are pixel centres in both."""
        origin, kept = np.reshape(self.crop, (2, 2))
        turn_back = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), self.rotation // 90)
        linear = np.diag(kept / self.stretched) @ turn_back @ np.diag([-1 if self.mirrored else 1, 1])
        matrix = np.eye(3)
        matrix[:2, :2] = linear
        matrix[:2, 2] = origin + (kept - 1) / 2 - linear @ ((np.array(self.shown) - 1) / 2)
        return matrix


def read_geometry(picture: VideoFrame, crop: Crop, pixel_aspect: Fraction | None) -> Geometry:
    aspect = float(pixel_aspect or 1)
    # Where the header gives the cropped size and no pixel shape, FFmpeg takes the crop for a stretch.
    if math.isclose(aspect, crop.width / picture.width * picture.height / crop.height, rel_tol=1e-6):
        aspect = 1.0
    if not 1 / MAX_STRETCH <= aspect <= MAX_STRETCH:
        aspect = 1.0
    matrix = picture.side_data.get("DISPLAYMATRIX")
    a, b, _, c, d = struct.unpack_from("=5i", bytes(matrix)) if matrix else (1, 0, 0, 0, 1)
    mirrored = a * d - b * c < 0
    quarters = round(math.atan2(-b, -a if mirrored else a) / (math.pi / 2))
    return Geometry(picture.width, picture.height, crop, aspect, quarters % 4 * 90, mirrored)
