"""A picture's colours as a player shows them. HDR video, left as it is, looks grey and washed out."""

import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

PQ, HLG = 16, 18  # transfer characteristics, as ITU-T H.273 numbers them
BT709, BT601, BT2020, BT2020_CONSTANT = 1, 6, 9, 10  # matrices, likewise
CONVERTIBLE = {BT709, 4, 5, BT601, 7, BT2020}
LARGEST_SD = (1024, 576)
PAPER_WHITE = {PQ: 0.58, HLG: 0.75}  # the signal for a white page, by ITU-R BT.2408
KNEE = 0.6  # of paper white: brighter light is squeezed into what is left
BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], dtype=np.float32
)


def to_rgb(picture: VideoFrame, width: int, height: int) -> NDArray[np.uint8]:
    transfer = picture.color_trc
    if not picture.format.is_rgb:
        picture.colorspace = _matrix(picture)
    if transfer not in PAPER_WHITE:
        return np.asarray(picture.reformat(width, height, "rgb24", interpolation="BICUBIC").to_ndarray())
    signal = np.asarray(
        picture.reformat(width, height, "rgb48le", interpolation="BICUBIC").to_ndarray(), dtype=np.uint16
    )
    curve = _light(np.linspace(0, 1, 2**16), transfer) / _light(np.array([PAPER_WHITE[transfer]]), transfer)
    light = np.maximum(curve.astype(np.float32)[signal] @ BT2020_TO_BT709.T, 0)
    excess = np.maximum(light - KNEE, 0)
    light += excess / (1 + excess / (1 - KNEE)) - excess
    return np.asarray(255 * light ** (1 / 2.2) + 0.5, dtype=np.uint8)


def _matrix(picture: VideoFrame) -> int:
    """FFmpeg takes an untagged picture for BT.601, and refuses the rarer matrices. Players guess by size."""
    if picture.colorspace in CONVERTIBLE:
        return picture.colorspace
    if picture.colorspace == BT2020_CONSTANT or picture.color_trc in PAPER_WHITE:
        return BT2020
    short, long = sorted((picture.width, picture.height))
    return BT709 if long > LARGEST_SD[0] or short > LARGEST_SD[1] else BT601


def _light(signal: NDArray[np.float64], transfer: int) -> NDArray[np.float64]:
    """Relative light, by the curves of ITU-R BT.2100."""
    if transfer == HLG:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return np.where(signal <= 0.5, signal**2 / 3, upper) ** 1.2
    power = signal ** (1 / 78.84375)
    return np.asarray((np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.15930176))
