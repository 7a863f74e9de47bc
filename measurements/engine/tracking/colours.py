"""Tell a thing from what is behind it by colour."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.tracking.tuning import TUNING

LEVELS = 16
# Neighbouring bins share their counts, so that noise and a little dimming do not change the verdict.
_SPREAD = (np.eye(LEVELS) + 0.3 * (np.eye(LEVELS, k=1) + np.eye(LEVELS, k=-1))).astype(np.float32)


def bins(patch: Array) -> Array:
    """Each pixel's colour as one number."""
    planes: Sequence[Array] = cv2.split(patch >> 4)
    binned: Array = (planes[0].astype(np.uint16) << 8) | (planes[1] << 4) | planes[2]
    return binned


def histogram(binned: Array, weights: Array | None = None) -> Array:
    counts = np.bincount(binned.ravel(), None if weights is None else weights.ravel(), LEVELS**3)
    cube = counts.astype(np.float32).reshape(LEVELS, LEVELS, LEVELS)
    spread = _SPREAD @ (_SPREAD @ cube @ _SPREAD).reshape(LEVELS, -1)
    shares: Array = spread.ravel() / max(float(spread.sum()), 1e-9)
    return shares


def odds(own: Array, behind: Array) -> Array:
    """For each colour, how likely a pixel of it is to be the thing's own."""
    likelihood: Array = own / (own + behind + TUNING.rare_share)
    return likelihood
