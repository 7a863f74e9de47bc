"""Find the character: the thing on the screen that stands, then turns up straight above where it stood."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup import Box, CharacterMark
from measurements.engine.setup.proposals.sample import Sample

DIFFERENT_LEVELS = 48  # over three channels
# A character's height, as a share of the screen's.
HEIGHTS = (0.03, 0.4)
# The standing frame is one of the first few stills.
STANDING_STILLS = (1, 3, 6, 12)
AGREEING_STILLS = 2
# With more of the screen changed than this, the view has moved.
SCROLLED_SHARE = 0.06
WIDEST = 1.5  # of its height
# An idle animation changes less than this share of the box between two stills.
IDLE_SHARE = 0.2
# Two boxes are of the same thing if their sides differ by less than this share of its height.
SAME_BOX = 0.2


def find_character(sample: Sample, on_screen: Array, responder: CharacterMark | None) -> CharacterMark | None:
    """`responder` is surer of the place and coarser in outline, so it decides between the candidates."""
    inside = cv2.erode(on_screen, np.ones((7, 7), np.uint8))
    for standing in (at for at in STANDING_STILLS if at < len(sample.stills)):
        boxes = [
            box
            for still in sample.stills[standing + 1 :]
            for box in _vacated(sample.stills[standing], still, inside)
            if _stood(sample.stills[standing - 1], sample.stills[standing], box)
            and (responder is None or _same_place(sample.box(*box), responder.box))
        ]
        if not boxes:
            continue
        found = np.array(boxes)
        alike = np.abs(found[:, None] - found).max(2) < SAME_BOX * found[:, 3]
        if alike.sum(0).max() >= AGREEING_STILLS:
            box = np.median(found[alike[:, alike.sum(0).argmax()]], axis=0)
            return CharacterMark(sample.still_frames[standing], sample.box(*box))
    return responder


def _same_place(one: Box, other: Box) -> bool:
    centres = [np.array(box[:2]) + np.array(box[2:]) / 2 for box in (one, other)]
    return bool(np.abs(centres[0] - centres[1]).max() < one[3] / 2 and one[3] > other[3] / 2)


def _stood(before: Array, standing: Array, box: Box) -> bool:
    x, y, w, h = box
    change = cv2.absdiff(before[y : y + h, x : x + w], standing[y : y + h, x : x + w]).sum(2)
    return bool((change > DIFFERENT_LEVELS).mean() < IDLE_SHARE)


def _vacated(standing: Array, later: Array, inside: Array) -> list[Box]:
    """Boxes that changed, and have a change of about their own size straight above them."""
    greys = [(picture[..., 0] * inside).astype(np.float32) for picture in (standing, later)]
    (x, y), _ = cv2.phaseCorrelate(*(picture[..., 0].astype(np.float32) for picture in (standing, later)))
    steady = cv2.warpAffine(later, np.array([[1, 0, -x], [0, 1, -y]]), later.shape[1::-1]).astype(np.float32)
    steady[..., 0] *= ((greys[0].sum(1) + 1) / (greys[1].sum(1) + 1))[:, None]
    differs = (np.abs(steady - standing).sum(2) > DIFFERENT_LEVELS).astype(np.uint8) * inside
    if differs.sum() > SCROLLED_SHARE * inside.sum():
        return []
    solid = cv2.morphologyEx(differs, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    count, _, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((5, 5)))
    )
    least, most = np.array(HEIGHTS) * inside.any(1).sum()
    blobs = [
        (x, y, w, h)
        for x, y, w, h, area in stats[1:count].tolist()
        if least < h < most and w < WIDEST * h and area > w * h / 4
    ]

    def colour(picture: Array, box: Box) -> Array:
        x, y, w, h = box
        return np.asarray(picture[y : y + h, x : x + w][solid[y : y + h, x : x + w] > 0].mean(0))

    def has_risen(lower: Box, upper: Box) -> bool:
        (x, y, w, h), (left, top, wide, tall) = lower, upper
        return (
            top + tall <= y
            and abs(left + wide / 2 - x - w / 2) < w / 2
            and 0.5 < wide * tall / (w * h) < 2
            and np.abs(colour(standing, lower) - colour(steady, upper)).sum() < DIFFERENT_LEVELS
        )

    return [lower for lower in blobs if any(has_risen(lower, upper) for upper in blobs)]
