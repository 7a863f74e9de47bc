"""Find the character as the first thing on the screen to answer a press. This works under a scrolling view."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.proposals.character import HEIGHTS, WIDEST
from measurements.engine.proposals.sample import THUMBNAIL_FACTOR, Sample, for_thumbnails
from measurements.engine.setup import ButtonMark, CharacterMark

DIFFERENT_LEVELS = 16
# Scenery that moved in this long before the press is no answer to it.
QUIET_SECONDS = 0.1
LONGEST_RESPONSE = 0.4
# The screen takes about this long to finish showing a change.
PAINT_SECONDS = 0.008
PRESSES = 3


def find_responder(sample: Sample, on_screen: Array, button: ButtonMark) -> CharacterMark | None:
    inside = for_thumbnails(cv2.erode(on_screen, np.ones((7, 7), np.uint8)), sample)
    least, most = np.array(HEIGHTS) * inside.any(1).sum()
    for press in _presses(sample, button)[:PRESSES]:
        first, last = np.searchsorted(
            sample.times, sample.times[press] + np.array([-QUIET_SECONDS, LONGEST_RESPONSE])
        )
        restless = np.any([_differs(sample, inside, press, at) for at in range(first, press + 1)], axis=0)
        quiet = inside & (cv2.dilate(restless.astype(np.uint8), np.ones((3, 3))) == 0)
        for at in range(press, last):
            if _largest(_differs(sample, inside, press, at) & quiet)[3] > 2 * least:
                painted = min(int(np.searchsorted(sample.times, sample.times[at] + PAINT_SECONDS)), last - 1)
                x, y, w, h = _largest(_differs(sample, inside, press, painted) & quiet)
                if h < most and h / 3 < w < WIDEST * h:
                    box = sample.box(*(np.array([x, y, w, h]) * THUMBNAIL_FACTOR))
                    return CharacterMark(sample.frames[press], box)
                break
    return None


def _presses(sample: Sample, button: ButtonMark) -> list[int]:
    x, y, w, h = np.ceil(np.array(button.box) / sample.scale / THUMBNAIL_FACTOR).astype(int)
    pictures = sample.thumbnails[:, y : y + h, x : x + w].reshape(len(sample.times), -1) + 1.0
    pictures /= pictures.mean(1, keepdims=True)
    away = np.abs(pictures - pictures[0]).mean(1)
    down = away > 0.7 * away.max()
    return [int(at) for at in np.flatnonzero(down[1:] & ~down[:-1])]


def _differs(sample: Sample, inside: Array, one: int, other: int) -> Array:
    first, second = (sample.thumbnails[at] * inside + 1.0 for at in (one, other))
    evened = second * (first.sum(1) / second.sum(1))[:, None]
    return np.asarray(np.abs(evened - first) > DIFFERENT_LEVELS)


def _largest(mask: Array) -> list[int]:
    joined = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((4, 4)))
    _, _, stats, _ = cv2.connectedComponentsWithStats(joined)
    blobs: Array = stats[1:]
    return [int(side) for side in blobs[blobs[:, 4].argmax(), :4]] if len(blobs) else [0] * 4
