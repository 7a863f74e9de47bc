"""Find what else belongs to the world's own layer, for when the ground leaves the picture.

While the view moves, that layer moves just as the ground does. Backgrounds and the score do not.
"""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking.matching import Template, take_template
from measurements.engine.tracking.tuning import TUNING

_NEIGHBOURS = (9, 9)
_CHANNELS = np.ones((1, 3), np.float32)


def find_landmarks(before: Picture, now: Picture, shift: Array, character: Array, noise: float) -> Template:
    """Points of `now` that have come by `shift` since `before`. `character` is its centre on the screen."""
    screen = now.screen
    earlier, seen = (picture.patch(0, 0, screen.width, screen.height) for picture in (before, now))
    along = TUNING.other_layer_px * shift / np.linalg.norm(shift)
    own, *others = (_misses(earlier, seen, by) for by in (shift, shift - along, shift + along, 0 * shift))
    is_world = (own + noise / 2 < TUNING.world_share * np.minimum.reduce(others)).astype(np.uint8)
    # A speck that agrees is chance: a star, or a tile of the background that repeats.
    is_world = cv2.morphologyEx(is_world, cv2.MORPH_OPEN, np.ones((5, 5)))
    corners = np.round(character + np.outer((-1, 1), screen.character_size)).astype(int).tolist()
    cv2.rectangle(is_world, corners[0], corners[1], (0,), -1)
    # What the view is moving toward stays in the picture longest.
    rows, columns = np.ogrid[: screen.height, : screen.width]
    behind = ((columns / screen.width - 0.5) * along[0] + (rows / screen.height - 0.5) * along[1]) / (
        TUNING.other_layer_px
    )
    weights = is_world * np.exp(-4 * (behind + 0.5))
    return take_template(seen, weights + is_world / 30, np.zeros(2, int), TUNING.ground_points, noise)


def _misses(earlier: Array, seen: Array, shift: Array) -> Array:
    moved = cv2.warpAffine(earlier, np.column_stack([np.eye(2), shift]), seen.shape[1::-1])
    return cv2.blur(cv2.transform(cv2.absdiff(moved, seen).astype(np.float32), _CHANNELS), _NEIGHBOURS)
