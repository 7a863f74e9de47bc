"""How much each cell of the screen changes from one capture frame to the next."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.flicker import Flicker, without_glare
from measurements.engine.screen.geometry import CELLS, THUMBNAIL
from measurements.engine.screen.shots import Shot
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.regions import BLACK


def measure_activity(
    flicker: Flicker, before: Sequence[Shot], shots: Sequence[Shot], after: Sequence[Shot]
) -> Array:
    """Frames x cells, for `shots`. On a screen that flickers, this also sets their `gains`."""
    if flicker.is_seen:
        context = flicker.reach + flicker.steady_reach
        change = _under_flicker(flicker, before[-context:], shots, after[:context])
    else:
        thumbnails = np.stack([shot.thumbnail for shot in (*(before[-1:] or shots[:1]), *shots)])
        flat = thumbnails.reshape(len(thumbnails), -1)
        change = np.maximum(cv2.absdiff(flat[1:], flat[:-1]), TUNING.noise_levels) - TUNING.noise_levels
    change = change.reshape(len(shots), THUMBNAIL[1], THUMBNAIL[0])
    # The marked corners are a little out, so the outermost pixels may be the bezel's edge.
    change[:, [0, -1]] = change[:, :, [0, -1]] = 0
    return cell_means(change) * (THUMBNAIL[0] * THUMBNAIL[1] / CELLS**2)


def _under_flicker(
    flicker: Flicker, before: Sequence[Shot], shots: Sequence[Shot], after: Sequence[Shot]
) -> Array:
    thumbnails = np.stack([shot.thumbnail for shot in (*before, *shots, *after)])
    thumbnails = without_glare(thumbnails, flicker.glare)
    steady, own = flicker.steady(thumbnails), len(before) + np.arange(len(shots))
    near = slice(max(own[0] - flicker.reach, 0), own[-1] + 1 + flicker.reach // 2)
    gains = flicker.gains(thumbnails[near], steady[near])
    for shot, at in zip(shots, own - near.start, strict=True):
        shot.gains = gains[at]
    gains = np.array([cv2.resize(gain, THUMBNAIL) for gain in gains])
    seen = (thumbnails[near] - np.float32(BLACK[0] + flicker.floor)) / np.maximum(gains, TUNING.unlit_gain)
    trust = np.clip((gains - TUNING.unlit_gain) / (TUNING.lit_gain - TUNING.unlit_gain), 0, 1)
    filled = _held(seen, trust)
    if flicker.kind == "pwm":
        # A sweep shows a change as it lights it. Under a backlight, the change may have come in the dark.
        filled = (filled + _held(seen[::-1], trust[::-1])[::-1]) / 2
    change = np.abs(np.diff(filled, axis=0, prepend=filled[:1]))[own - near.start]
    # What is left of the flicker keeps a beat too, so only pixels whose steady light changes count.
    earlier, later = (steady.take(own + way * flicker.reach, axis=0, mode="clip") for way in (-1, 1))
    moving = np.abs(later - earlier) > 1.5 * TUNING.noise_levels + 0.06 * earlier
    return np.asarray(np.maximum(change - TUNING.noise_levels, 0) * moving)


def _held(seen: Array, trust: Array) -> Array:
    """Each pixel keeps its last lit value through the dark."""
    held = seen.copy()
    for at in range(1, len(seen)):
        held[at] += (1 - trust[at]) * (held[at - 1] - held[at])
    return held


def cell_means(thumbnails: Array) -> Array:
    stacked = thumbnails.reshape(-1, thumbnails.shape[2]).astype(np.float32)
    means = cv2.resize(stacked, (CELLS, CELLS * len(thumbnails)), interpolation=cv2.INTER_AREA)
    return means.reshape(len(thumbnails), -1)
