"""Find the button: what goes down and stops, a steady time before each of the character's take-offs."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.leads import JITTER, STROKE, Place, in_most
from measurements.engine.finding.tuning import TUNING

_EVEN_LEVEL = 80


def find_buttons(leads: Sequence[Array], beside: Array) -> list[Place]:
    """The likeliest first. Only the pass over the whole capture can tell a cap from the thumb beside it."""
    part = _about_hand(leads, beside)
    least_side = TUNING.button_share * min(beside.shape)
    details = [_detail(frames[::2, *part]) for frames in leads]
    strength = _stopping(details, max(round(least_side / 2), 3)) * beside[part]
    if strength.max() < TUNING.stroke_levels:
        return []
    moving = (strength > TUNING.moving_share * strength.max()).view(np.uint8)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(2 * least_side),) * 2)
    thumb = cv2.distanceTransform(np.pad(cv2.morphologyEx(moving, cv2.MORPH_CLOSE, disc), 1), cv2.DIST_L2, 3)
    side = float(np.clip(1.6 * thumb.max(), least_side, TUNING.most_button_share * min(beside.shape)))

    found: list[Array] = []
    for place in (_roundest(details, strength, side), *_tips(moving, strength, side)):
        if all(np.abs(place - other).max() > side / 3 for other in found):
            found.append(place)
    return [Place(False, np.add(place, (part[1].start, part[0].start)), side) for place in found]


def _detail(frames: Array) -> Array:
    """Each pixel against those around it, which neither flicker nor a hand's shadow changes much."""
    levels = frames.astype(np.float32)
    light = np.array([cv2.blur(frame, (13, 13)) for frame in levels])
    return np.asarray((levels - light) * (_EVEN_LEVEL / (light + _EVEN_LEVEL / 8)))


def _about_hand(leads: Sequence[Array], beside: Array) -> tuple[slice, slice]:
    changes = [np.ptp(_detail(frames[:: 3 * STROKE]), axis=0) for frames in leads]
    reach = round(TUNING.hand_share * min(beside.shape) / 2)
    busy = cv2.blur((in_most(changes) * beside) ** 2, (reach // 2,) * 2, borderType=cv2.BORDER_CONSTANT)
    x, y = cv2.minMaxLoc(busy)[3]
    return slice(max(y - reach, 0), y + reach), slice(max(x - reach, 0), x + reach)


def _stopping(details: Sequence[Array], window: int) -> Array:
    """For each pixel: how much further down it comes in a stroke's time than it goes in the next."""
    stops = []
    for detail in details:
        slopes, changes = np.gradient(detail[1:] + detail[:-1], axis=1) / 2, detail[:-1] - detail[1:]
        # Downward flow, weighted by how plainly it shows.
        moves = np.array([cv2.blur(one, (window, window)) for one in slopes * changes])
        moves /= np.sqrt(np.array([cv2.blur(one, (window, window)) for one in slopes * slopes]).clip(0) + 1)
        stroke = moves[1:] + moves[:-1]
        stop = stroke[:-2] - np.abs(stroke[2:])
        stops.append(cv2.dilate(stop.reshape(len(stop), -1), np.ones((JITTER + 1, 1))).reshape(stop.shape))
    return np.asarray(in_most(stops).max(0))


def _roundest(details: Sequence[Array], strength: Array, side: float) -> Array:
    """A cap is round and in the same place at every press. A thumb's sides are straight, and are not."""
    change = np.median([detail[-STROKE:].mean(0) - detail[:STROKE].mean(0) for detail in details], axis=0)
    corners = np.sqrt(cv2.cornerMinEigenVal(change.astype(np.float32), max(round(side / 2), 3)).clip(0))
    return np.array(cv2.minMaxLoc(cv2.GaussianBlur(corners * strength, (0, 0), side / 6))[3], float)


def _tips(moving: Array, strength: Array, side: float) -> list[Array]:
    """The ends of what moves, and its foot, with those that move most plainly first."""
    places = np.argwhere(moving)[:, ::-1]
    length = np.linalg.svd(places - places.mean(0), full_matrices=False)[2][0]
    ends = [places[(along := places @ way) >= along.max() - side * 0.6] for way in (length, -length, (0, 1))]
    return [end.mean(0) for end in sorted(ends, key=lambda end: -strength[end[:, 1], end[:, 0]].sum())]
