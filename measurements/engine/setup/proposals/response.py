"""Find the character as the first thing on the screen to answer every press, even under a scrolling view."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup import ButtonMark, CharacterMark
from measurements.engine.setup.proposals.character import HEIGHTS, WIDEST
from measurements.engine.setup.proposals.sample import THUMBNAIL_FACTOR, Sample, for_thumbnails

DIFFERENT_LEVELS = 16
LONGEST_RESPONSE = 0.4
# Answers to presses come within a frame or so of the same delay. Fires and clouds keep no such time.
SAME_DELAY_SECONDS = 0.04
# The screen takes about this long to finish showing a change.
PAINT_SECONDS = 0.008
# A press sooner after another than this may be made in the air.
APART_SECONDS = 0.55
PRESSES = 4


def find_responder(sample: Sample, on_screen: Array, button: ButtonMark) -> CharacterMark | None:
    inside = for_thumbnails(cv2.erode(on_screen, np.ones((7, 7), np.uint8)), sample)
    least, most = np.array(HEIGHTS) * inside.any(1).sum()
    presses = _presses(sample, button)[:PRESSES]
    if len(presses) < 2:
        return None
    delays = np.array([_delays(sample, inside, press) for press in presses])
    # A pixel that changes at once was changing anyway.
    steady = (np.ptp(delays, axis=0) < SAME_DELAY_SECONDS) & (delays.min(0) > PAINT_SECONDS)
    delay = np.where(steady, delays.mean(0), np.inf)
    for soon in np.arange(0, LONGEST_RESPONSE, PAINT_SECONDS / 2):
        if _largest(delay < soon)[3] > 2 * least:
            x, y, w, h = _largest(delay < soon + PAINT_SECONDS)
            box = sample.box(*(np.array([x, y, w, h]) * THUMBNAIL_FACTOR))
            return (
                CharacterMark(sample.frames[presses[0]], box) if h < most and h / 3 < w < WIDEST * h else None
            )
    return None


def _delays(sample: Sample, inside: Array, press: int) -> Array:
    """How long after the press each pixel first changes."""
    delays = np.full(inside.shape, 2 * LONGEST_RESPONSE)
    for at in range(press, int(np.searchsorted(sample.times, sample.times[press] + LONGEST_RESPONSE))):
        since = sample.times[at] - sample.times[press]
        delays = np.where(_differs(sample, inside, press, at), np.minimum(delays, since), delays)
    return delays


def _presses(sample: Sample, button: ButtonMark) -> list[int]:
    x, y, w, h = np.ceil(np.array(button.box) / sample.scale / THUMBNAIL_FACTOR).astype(int)
    pictures = sample.thumbnails[:, y : y + h, x : x + w].reshape(len(sample.times), -1) + 1.0
    pictures /= pictures.mean(1, keepdims=True)
    away = np.abs(pictures - pictures[0]).mean(1)
    down = away > 0.7 * away.max()
    presses = np.flatnonzero(down[1:] & ~down[:-1])
    apart = np.diff(sample.times[presses], prepend=-np.inf) > APART_SECONDS
    return [int(at) for at in presses[apart & (sample.times[presses] + LONGEST_RESPONSE < sample.times[-1])]]


def _differs(sample: Sample, inside: Array, one: int, other: int) -> Array:
    first, second = (sample.thumbnails[at] * inside + 1.0 for at in (one, other))
    evened = second * (first.sum(1) / second.sum(1))[:, None]
    return np.asarray(np.abs(evened - first) > DIFFERENT_LEVELS)


def _largest(mask: Array) -> list[int]:
    joined = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((4, 4)))
    _, _, stats, _ = cv2.connectedComponentsWithStats(joined)
    blobs: Array = stats[1:]
    return [int(side) for side in blobs[blobs[:, 4].argmax(), :4]] if len(blobs) else [0] * 4
