"""Find a lamp: a spot that brightens at once before each take-off, while what is around it does not."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.leads import STROKE, Place, in_most
from measurements.engine.finding.tuning import TUNING

_MOST_SPOTS = 6


def find_lamp(leads: Sequence[Array], beside: Array) -> Place | None:
    rises = [np.max(np.maximum(frames[3:], frames[:-3]) - frames[:-3], axis=0) for frames in leads]
    rise = in_most(rises).astype(np.float32) * beside
    # A thumb's edge brightens pixels too, but along a line.
    spots = cv2.GaussianBlur(rise, (0, 0), 1) - cv2.GaussianBlur(rise, (0, 0), 5)
    reach = max(round(TUNING.button_share * min(beside.shape)), 6)
    for _ in range(_MOST_SPOTS):
        _, height, _, (x, y) = cv2.minMaxLoc(spots)
        if height < TUNING.lamp_levels / 3:
            break
        cv2.circle(spots, (x, y), reach // 2, (0,), -1)
        left, top = max(x - reach, 0), max(y - reach, 0)
        around = [frames[:, top : y + reach + 1, left : x + reach + 1].astype(np.float32) for frames in leads]
        if box := _lit_spot(around, x - left, y - top):
            side = max(max(box[2:]) + 3, TUNING.lamp_share * min(beside.shape))
            return Place(True, np.add((left, top), box[:2]) + (np.array(box[2:]) - 1) / 2, side)
    return None


def _lit_spot(leads: Sequence[Array], x: int, y: int) -> list[int] | None:
    changes, suddenness = [], []
    for frames in leads:
        levels = frames[:, max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].mean((1, 2))
        at = STROKE + int((levels[2:] - levels[:-2])[STROKE:-STROKE].argmax())
        changes.append(frames[at + 2 : at + 2 + STROKE].mean(0) - frames[at + 1 - STROKE : at + 1].mean(0))
        suddenness.append(
            (levels[at + 2] - levels[at]) / max(np.ptp(levels[at - STROKE : at + 2 + STROKE]), 1)
        )
    change = np.median(changes, axis=0)
    change -= np.median(change)
    if change[y, x] < TUNING.lamp_levels or np.median(suddenness) < TUNING.lamp_suddenness:
        return None
    _, labels = cv2.connectedComponents((change > change[y, x] / 2).view(np.uint8))
    spot = (labels == labels[y, x]).view(np.uint8)
    box = list(cv2.boundingRect(spot))
    ring = cv2.dilate(spot, np.ones((11, 11))) > cv2.dilate(spot, np.ones((5, 5)))
    is_alone = ring.any() and np.quantile(np.abs(change[ring]), 0.92) < TUNING.lamp_spill * change[y, x]
    return box if is_alone and max(box[2:]) <= 2.5 * min(box[2:]) else None
