"""Find the game's picture: a large four-sided shape that is brighter than the bezel round it."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.tuning import TUNING

_THRESHOLDS = (22, 26, 30, 35, 42, 52, 64, 80, 100, 128)
_EDGE_REACH_PX = 2.5
_BORDER_PX = 3


def find_screens(still: Array) -> list[Array]:
    """Corners in the still's pixels, clockwise from the top left. The likeliest come first."""
    # A bezel is dark and grey, so colour counts toward being lit.
    colour = np.abs(still[..., 1:].astype(np.float32) - 128).sum(2)
    lit = cv2.GaussianBlur(np.clip(still[..., 0] + 0.4 * colour, 0, 255).astype(np.uint8), (3, 3), 0)
    picture, bezel = _largest(lit, 1), _largest(lit, -1)
    if bezel is None:
        return [] if picture is None else [picture]
    # A dark game has no edge against its bezel, but the bezel has one against the room.
    within = bezel + TUNING.bezel_share * (bezel.mean(0) - bezel) * ~_on_border(bezel, lit.shape)
    if picture is None:
        return [within]
    is_part = cv2.contourArea(picture) < TUNING.filled_share * cv2.contourArea(bezel)
    is_inside = cv2.pointPolygonTest(bezel, picture.mean(0).tolist(), False) > 0
    return [within, picture] if is_part and is_inside else [picture] if is_inside else [picture, within]


def _largest(lit: Array, way: int) -> Array | None:
    """The largest shape that is brighter (1) or darker (-1) than what is around it."""
    found = []
    for threshold in _THRESHOLDS:
        shape = (lit > threshold if way > 0 else lit <= threshold).astype(np.uint8)
        for outline in cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            corners = _corners(hull := cv2.convexHull(outline), lit.size)
            if (
                corners is not None
                and (edge := _edge_strength(lit, hull, corners, way)) > TUNING.least_edge_levels
            ):
                found.append(
                    (cv2.contourArea(corners) * min(edge, 4 * TUNING.least_edge_levels) ** 0.1, corners)
                )
    return max(found, key=lambda item: item[0])[1] if found else None


def _corners(hull: Array, pixels: int) -> Array | None:
    area = cv2.contourArea(hull)
    if area < TUNING.least_screen_share * pixels or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(corners) != 4 or area < TUNING.four_sided * cv2.contourArea(corners):
        return None
    about = corners - corners.mean(0)
    ordered: Array = corners[np.argsort(np.arctan2(about[:, 1], about[:, 0]))]
    top, right, bottom, left = np.linalg.norm(np.roll(ordered, -1, axis=0) - ordered, axis=1)
    return ordered if TUNING.aspects[0] < (top + bottom) / (left + right) < TUNING.aspects[1] else None


def _on_border(points: Array, shape: tuple[int, ...]) -> Array:
    return np.asarray((points < _BORDER_PX) | (points > np.array(shape[::-1]) - 1 - _BORDER_PX))


def _edge_strength(lit: Array, hull: Array, corners: Array, way: int) -> float:
    """How much brighter or darker it is inside than outside, along the weakest side that is in shot."""
    strengths = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        along = start + np.linspace(0.05, 0.95, 40)[:, None] * (end - start)
        along = along[~_on_border(along, lit.shape).any(1)]
        if len(along) < 10:
            continue
        inward = np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start)
        # A lens bows the side, so the edge is read where the outline is.
        depths = np.array([cv2.pointPolygonTest(hull, point, True) for point in along.tolist()])
        across = along + (_EDGE_REACH_PX * np.array([[-1], [1]]) - depths)[..., None] * inward
        seen = cv2.remap(
            lit, across.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        strengths.append(float(np.median(way * (seen[1].astype(float) - seen[0]))))
    return min(strengths) if len(strengths) >= 2 else 0.0
