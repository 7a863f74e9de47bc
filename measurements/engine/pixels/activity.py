"""How much each band of the screen changes from one capture frame to the next."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.pixels.screen import BANDS, Screen

# Smaller changes are sensor noise, or the encoder's own beat of key and predicted frames.
NOISE_LEVELS = 4
# Brightness that swings less than this from frame to frame is the game's doing, not the backlight's.
FLICKER_DEPTH = 0.012


class ActivityMeter:
    def __init__(self, screen: Screen) -> None:
        bands = screen.band_of_pixel
        self._order = np.argsort(bands, axis=None, kind="stable")
        self._sizes = np.bincount(bands.ravel(), minlength=BANDS + 1)[:BANDS]
        self._starts = np.minimum(np.cumsum(self._sizes) - self._sizes, max(self._sizes.sum() - 1, 0))
        self._order = self._order[: max(self._sizes.sum(), 1)]
        self._last: Array | None = None

    def measure(self, thumbnails: list[Array]) -> tuple[Array, Array]:
        """For each frame and band: the change since the frame before, and the gain that undoes flicker."""
        frames = np.stack([thumbnails[0] if self._last is None else self._last, *thumbnails])
        self._last = thumbnails[-1]
        rows = frames.sum(axis=2, dtype=np.uint32).astype(np.float32) + 1
        columns = frames.sum(axis=1, dtype=np.uint32).astype(np.float32) + 1
        flickers = max(_swing(rows), _swing(columns)) > FLICKER_DEPTH
        gains = np.ones((len(thumbnails), BANDS), np.float32)
        if flickers:
            levels = self._by_band(frames) + 1
            gains = (cv2.GaussianBlur(levels, (1, 0), 0, sigmaY=3) / levels)[1:]
            # A rolling shutter turns flicker into stripes, along whichever way the sensor's rows lie.
            if _swing(rows) >= _swing(columns):
                steady = frames * (rows.mean(0) / rows)[:, :, None]
            else:
                steady = frames * (columns.mean(0) / columns)[:, None, :]
            frames = np.minimum(steady, 255).astype(np.uint8)
        flat = frames.reshape(len(frames), -1)
        change = cv2.absdiff(flat[1:], flat[:-1])
        change = cv2.subtract(change, np.full_like(change, NOISE_LEVELS * (2 if flickers else 1)))
        return self._by_band(change), gains

    def _by_band(self, frames: Array) -> Array:
        pixels = frames.reshape(len(frames), -1).take(self._order, axis=1)
        sums: Array = np.add.reduceat(pixels, self._starts, axis=1, dtype=np.uint32) * (self._sizes > 0)
        return sums.astype(np.float32)


def _swing(sums: Array) -> float:
    return float(np.median(np.abs(sums[1:] / sums[:-1] - 1)))
