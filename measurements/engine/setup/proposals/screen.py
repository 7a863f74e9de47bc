"""Find the game's picture: a large four-sided shape that is brighter than the bezel round it."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup.proposals.sample import Sample

LEAST_AREA = 0.06  # of the picture
# From a handheld held upright to an ultrawide seen from one side.
ASPECTS = (0.5, 2.8)
FOUR_SIDED = 0.96  # the share of an outline's area that its four corners must hold
THRESHOLDS = (22, 28, 34, 42, 52, 64, 80, 100, 128)
EDGE_REACH_PX = 2.5
LEAST_EDGE_LEVELS = 5
BEZEL_SHARE = 0.04  # of a usual monitor, from its edge to its middle


def find_screen(sample: Sample) -> Array | None:
    """Corners in a still's pixels, clockwise from the top left."""
    stills = np.array(sample.stills[:: max(len(sample.stills) // 12, 1)], np.float32).mean(0)
    # A bezel is dark and grey, so colour counts toward being lit.
    lit = np.clip(stills[..., 0] + 0.4 * np.abs(stills[..., 1:] - 128).sum(2), 0, 255).astype(np.uint8)
    if (corners := _largest_lit(lit, lit)) is not None:
        return corners
    # A dark game has no edge against its bezel, but the bezel has one against the room.
    bezel = _largest_lit(lit, 255 - lit)
    return None if bezel is None else bezel + BEZEL_SHARE * (bezel.mean(0) - bezel)


def _largest_lit(lit: Array, shape: Array) -> Array | None:
    """`shape` is `lit` to find a bright shape, or its negative to find a dark one."""
    found = []
    for threshold in THRESHOLDS:
        outlines, _ = cv2.findContours(
            (lit > threshold).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        for outline in outlines:
            corners = _corners(cv2.convexHull(outline), lit.size)
            if corners is not None and (edge := _edge_strength(shape, corners)) > LEAST_EDGE_LEVELS:
                found.append((cv2.contourArea(corners) * min(edge, 4 * LEAST_EDGE_LEVELS) ** 0.1, corners))
    return max(found, key=lambda item: item[0])[1] if found else None


def _corners(hull: Array, pixels: int) -> Array | None:
    area = cv2.contourArea(hull)
    if area < LEAST_AREA * pixels or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(corners) != 4 or area < FOUR_SIDED * cv2.contourArea(corners):
        return None
    about = corners - corners.mean(0)
    ordered: Array = corners[np.argsort(np.arctan2(about[:, 1], about[:, 0]))]
    top, right, bottom, left = np.linalg.norm(np.roll(ordered, -1, axis=0) - ordered, axis=1)
    return ordered if ASPECTS[0] < (top + bottom) / (left + right) < ASPECTS[1] else None


def _edge_strength(lit: Array, corners: Array) -> float:
    """How much brighter it is inside than outside, along the weakest side."""
    strengths = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        along = start + np.linspace(0.05, 0.95, 40)[:, None] * (end - start)
        inward = (
            EDGE_REACH_PX * np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start)
        )
        inside, outside = (
            cv2.remap(
                lit,
                (along + way).astype(np.float32)[None],
                None,
                cv2.INTER_LINEAR,
                borderMode=cv2.BORDER_REPLICATE,
            )
            for way in (inward, -inward)
        )
        strengths.append(float(np.median(inside.astype(float) - outside)))
    return min(strengths)
