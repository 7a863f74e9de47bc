"""Find the button: what moves most briskly beside the screen, or a lamp that switches there."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup import ButtonMark
from measurements.engine.setup.proposals.sample import THUMBNAIL_FACTOR, Sample, for_thumbnails

# A finger's stroke or a lamp changes a pixel by this many grey levels within a few frames.
BRISK_LEVELS, BRISK_FRAMES = 14, 3
# A lamp changes by this much, and does nearly all of it within two frames.
LAMP_LEVELS, LAMP_SHARE = 55, 0.8
BORDER_PX = 3
BUTTON_SHARE = 0.085  # of the picture's shorter side


def find_button(sample: Sample, on_screen: Array) -> ButtonMark | None:
    margin = np.ones((6 * THUMBNAIL_FACTOR + 1,) * 2, np.uint8)
    beside = ~for_thumbnails(cv2.dilate(on_screen, margin), sample)
    if not beside.any():
        return None
    series = sample.thumbnails[:, beside]
    counts = np.zeros(series.shape[1])
    gains = _gains(sample, beside)
    rows = np.nonzero(beside)[0]
    for at in range(len(series) - BRISK_FRAMES):
        later = at + BRISK_FRAMES
        counts += np.abs(series[later] * gains[later, rows] - series[at] * gains[at, rows]) > BRISK_LEVELS
    busy = np.zeros(beside.shape, np.float32)
    busy[beside] = counts
    if busy.max() < BRISK_FRAMES:
        return None
    return _lamp(sample, busy > 0, gains) or _travel(sample, busy)


def _gains(sample: Sample, beside: Array) -> Array:
    """For each frame and row, what undoes the room's flicker."""
    levels = np.array([(frame * beside).sum(1, dtype=np.float32) + 1 for frame in sample.thumbnails])
    return np.asarray(np.median(levels, axis=0) / levels)


def _lamp(sample: Sample, moving: Array, gains: Array) -> ButtonMark | None:
    series = sample.thumbnails[:, moving] * gains[:, np.nonzero(moving)[0]]
    low, high = np.quantile(series, (0.03, 0.97), axis=0)
    share = (series - low) / np.maximum(high - low, 1)
    between = ((share > 1 - LAMP_SHARE) & (share < LAMP_SHARE)).sum(0)
    switches = np.abs(np.diff(share > 0.5, axis=0)).sum(0)
    lamps = np.zeros(moving.shape, np.uint8)
    lamps[moving] = (high - low > LAMP_LEVELS) & (between <= switches / 2) & (switches >= 2)
    count, _, stats, _ = cv2.connectedComponentsWithStats(lamps)
    # A finger's edge switches pixels too, but in a thin line; a lamp is a spot.
    spots = [
        (area, x, y, w, h)
        for x, y, w, h, area in stats[1:count].tolist()
        if area >= 3 and max(w, h) <= 1.5 * min(w, h) and area >= 0.6 * w * h
    ]
    if not spots:
        return None
    _, x, y, w, h = max(spots)
    return ButtonMark("light", sample.box(*(np.array([x - 1, y - 1, w + 2, h + 2]) * THUMBNAIL_FACTOR)))


def _travel(sample: Sample, busy: Array) -> ButtonMark:
    side = BUTTON_SHARE * min(sample.size)
    near = cv2.blur(busy, (max(round(side / THUMBNAIL_FACTOR), 1),) * 2)
    _, labels = cv2.connectedComponents((cv2.blur(busy, (3, 3)) > 0.15 * busy.max()).astype(np.uint8))
    hand = labels == labels[np.unravel_index(np.where(labels > 0, near, 0).argmax(), near.shape)]
    rows, columns = np.nonzero(hand)
    places = np.column_stack([columns, rows])
    entering = (places < BORDER_PX).any(1) | (places >= np.array(hand.shape[::-1]) - BORDER_PX).any(1)
    # The button is under the fingertip: the far end of a hand that comes into the picture, or else its foot.
    along = np.linalg.norm(places - places[entering].mean(0), axis=1) if entering.any() else rows
    tip = places[along >= along.max() - side / THUMBNAIL_FACTOR / 2]
    x, y = (tip.mean(0) + 0.5) * THUMBNAIL_FACTOR
    return ButtonMark("travel", sample.box(x - side / 2, y - side / 2, side, side))
