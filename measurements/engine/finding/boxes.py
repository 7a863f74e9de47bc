"""Boxes round the things that are gone from a picture, each with how like a standing character it is."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.tuning import TUNING
from measurements.engine.tracking import colours

_MOST_BLOBS = 8  # at each level


def find_boxes(standing: Array, gone: Array) -> Iterator[tuple[Array, Array, float]]:
    """The centre, the size and the merit of each. `gone` says how unlike each pixel is to what came after."""
    rows = len(gone)
    for level in TUNING.different_levels:
        changed = cv2.morphologyEx((gone > level).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
        joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((5, 5)))
        if not joined.any():
            return
        _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
        shaped = [
            (area, label, x, y, width, height)
            for label, (x, y, width, height, area) in enumerate(stats.tolist())
            if label
            and area > width * height / 4
            and _is_character_shaped(width, min(height, 2 * width), rows)
        ]
        for _, label, x, y, width, height in sorted(shaped)[-_MOST_BLOBS:]:
            reach = max(min(width, height) // 2, 4)
            around = slice(max(y - reach, 0), y + height + reach), slice(max(x - reach, 0), x + width + reach)
            body, salience = _body(standing[around], labels[around] == label)
            left, top, wide, tall = cv2.boundingRect(body.view(np.uint8))
            if _is_character_shaped(wide, tall, rows):
                size = np.array([wide, tall])
                centre = np.add((around[1].start + left, around[0].start + top), (size - 1) / 2)
                footing = TUNING.least_footing + _footing(standing, centre, size)
                yield (
                    centre,
                    size * (1.1, 1) + 1,
                    salience * footing * _plainness(gone[around], body, size, rows),
                )


def _is_character_shaped(width: int, height: int, rows: int) -> bool:
    (shortest, tallest), (thinnest, widest) = TUNING.heights, TUNING.widths
    return shortest < height / rows < tallest and thinnest < width / height < widest


def _body(picture: Array, blob: Array) -> tuple[Array, float]:
    """The blob less any background, such as the place that the thing went to; and how it stands out."""
    binned = colours.bins(picture)
    behind = colours.histogram(binned[cv2.dilate(blob.view(np.uint8), np.ones((3, 3))) == 0])
    own = np.clip(2.5 * colours.odds(colours.histogram(binned[blob]), behind)[binned] - 1, 0, 1) * blob
    body = np.zeros_like(blob)
    rows, columns = (np.flatnonzero(mass >= mass.max() / 3) for mass in (own.sum(1), own.sum(0)))
    # Legs are thin, so the foot is never trimmed.
    kept = slice(max(rows[0] - 1, 0), None), slice(max(columns[0] - 1, 0), columns[-1] + 2)
    body[kept] = blob[kept]
    return body, float(own[body].mean())


def _plainness(gone: Array, body: Array, size: Array, rows: int) -> float:
    """A thing that is gone and no more has a sharp outline. A larger one is less likely to be noise."""
    rim = cv2.dilate(body.view(np.uint8), np.ones((7, 7))) > cv2.dilate(body.view(np.uint8), np.ones((3, 3)))
    inside, outside = float(gone[body].mean()), float(gone[rim].mean()) if rim.any() else 0.0
    side = math.sqrt(size.prod()) / rows
    filled = math.sqrt(np.count_nonzero(body) / size.prod())
    surely = math.sqrt(min(inside / TUNING.different_levels[1], 3)) * max(1 - outside / inside, 0)
    return min(side, TUNING.usual_side**2 / side) * filled * surely


def _footing(picture: Array, centre: Array, size: Array) -> float:
    """From 0 to 1: how unlike what is beside it is whatever lies beneath it."""
    wide, tall = size.tolist()
    left, top = np.round(centre - (1.5 * wide, tall / 2)).astype(int).tolist()
    rows, columns = np.arange(top, top + tall + tall // 2), np.arange(left, left + 3 * wide)
    binned = colours.bins(picture.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip"))
    beside = np.hstack([binned[: tall * 3 // 4, : wide * 3 // 4], binned[: tall * 3 // 4, -wide * 3 // 4 :]])
    beneath = binned[tall:, wide : 2 * wide]
    return float(
        np.maximum(
            2 * colours.odds(colours.histogram(beneath), colours.histogram(beside))[beneath] - 1, 0
        ).mean()
    )
