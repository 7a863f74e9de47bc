"""Follow a character that somersaults: one pose, turned a little further in each frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.tracking.matching import Match, Template, cheapest, refine, search
from measurements.engine.tracking.tuning import TUNING

_ROUNDS = 6
_CHANNELS = np.ones(3, np.float32)


@dataclass(frozen=True)
class Turn:
    """How the character moved between two frames: turned clockwise `about` a point, which took a step."""

    angle: float  # radians
    about: Array


def rotation(angle: float) -> Array:
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([[cosine, -sine], [sine, cosine]], np.float32)


def match_turned(
    template: Template, patch: Array, near: Array, reach: int, angles: Sequence[float]
) -> tuple[Match, float]:
    """The best match within `reach` of `near`, starting from each of `angles`, and its own angle."""
    first, found = np.round(near).astype(int) - reach, []
    for angle in angles:
        few = _turned(template.first(TUNING.character_search_points), angle)
        whole = replace(few, points=np.round(few.points).astype(int))
        place, cost = cheapest(search(whole, patch, first, (2 * reach + 1,) * 2))
        found.append((cost, angle, place + first))
    _, angle, place = min(found, key=lambda item: item[0])
    exact, position = patch.astype(np.float32), place.astype(np.float32)
    for _ in range(_ROUNDS):
        move = _improve(_turned(template, angle), exact, position)
        position, angle = position - move[:2], angle - float(move[2])
    return refine(_turned(template, angle), exact, position), angle


def pivot_steps(turns: Sequence[Turn], steps: Array) -> Array | None:
    """The steps of the point that a run of `turns` is about, or None if it turns too little to show that.

    Any other point of the body swings from side to side, so the pivot is the one whose path is straightest.
    """
    if abs(sum(turn.angle for turn in turns)) < math.radians(TUNING.telling_turn):
        return None
    # Each place is `path` + `spins` @ (the pivot's offset from the first point), which is unknown.
    path, spins = [np.asarray(turns[0].about, float)], [np.eye(2)]
    for turn, step in zip(turns, steps, strict=True):
        path.append(rotation(turn.angle) @ (path[-1] - turn.about) + turn.about + step)
        spins.append(rotation(turn.angle) @ spins[-1])
    places, swings = np.array(path), np.array(spins)
    line = np.vander(np.arange(len(places)), 2)
    offset = np.linalg.lstsq(np.column_stack([swings[:, 0], line]), -places[:, 0])[0][:2]
    return np.asarray(np.diff(places + swings @ offset, axis=0))


def _turned(template: Template, angle: float) -> Template:
    matrix = rotation(angle).T
    return replace(template, points=template.points @ matrix, slopes=template.slopes @ matrix)


def _improve(template: Template, patch: Array, position: Array) -> Array:
    """One Gauss-Newton step in x, y and the angle, which ignores points that disagree."""
    points, strictness, _ = template.terms
    seen = cv2.remap(patch, points + position, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    errors = seen[0] - template.colours
    trust = 1 / (1 + ((errors * errors) @ _CHANNELS) * strictness / 6) ** 2
    x, y = points[0, :, :1], points[0, :, 1:]
    across, down = template.slopes[..., 0], template.slopes[..., 1]
    design = np.stack([across, down, down * x - across * y], axis=2).reshape(-1, 3)
    weighted = design.T * trust.repeat(3)
    move = np.linalg.lstsq(weighted @ design, weighted @ errors.ravel())[0]
    return np.asarray(np.clip(move, (-1.5, -1.5, -0.12), (1.5, 1.5, 0.12)), np.float32)
