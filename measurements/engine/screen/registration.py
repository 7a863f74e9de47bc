"""Follow the camera's movement by the bezel and the room, which do not scroll.

Each edge is read along a short line across it, as in Harris's RAPiD tracker, so changes of light do not
move it. When the edges are lost, the whole picture is aligned again by ECC (Evangelidis and Psarakis).
"""

from dataclasses import dataclass

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.capture import Frame
from measurements.engine.video.regions import rescaling, shrink

_EDGES_A_GROUP = 14
_ACROSS = np.arange(-5, 6)
_SPACING_PX = 16
_MOST_ROUNDS = 8
_COARSE_ROWS = 180
_STILL_FRAMES, _STILL_EVERY = 8, 3
_SEARCH_EVERY = 8  # frames, while lost: the search costs more than decoding does


@dataclass(frozen=True)
class Placement:
    matrix: Array  # 3 x 3, from the marked frame's stored pixels to this frame's
    is_found: bool = True


class Registration:
    """`outline` is the screen's and `busy` the corners of a box to keep clear of, in `luma`'s pixels."""

    def __init__(self, luma: Array, outline: Array, busy: Array) -> None:
        self._unit = max(min(luma.shape) / 720, 0.75)
        self._last, self._scale = Placement(np.eye(3)), 1.0
        self._matrix, self._velocity = np.eye(3), np.zeros((3, 3))
        self._lost_for = self._still_for = 0
        self._coarse_factor = max(round(min(luma.shape) / _COARSE_ROWS), 1)
        self._coarse = self._shrunk(luma)
        to_coarse = rescaling(self._coarse_factor)[:2]
        self._room = cv2.fillPoly(
            np.full(self._coarse.shape, 255, np.uint8),
            [_whole(cv2.transform(outline[None], to_coarse))],
            (0,),
        )
        points, normals, self.plain_places = self._choose_edges(luma, outline, busy)
        self.has_edges = len(points) >= TUNING.least_edges
        if self.has_edges:
            self._learn_edges(luma, points, normals, outline)

    def restart(self) -> None:
        """The next frame does not follow on from the last."""
        self._velocity, self._lost_for, self._still_for = np.zeros((3, 3)), 0, 0

    def place(self, frame: Frame) -> Placement:
        """Frames come in order, since each fit starts from the one before."""
        self._still_for += 1
        # A knock takes a few frames to gather speed, so a camera that has kept still is checked less often.
        if not self.has_edges or (self._still_for > _STILL_FRAMES and self._still_for % _STILL_EVERY):
            return self._last
        luma = frame.planes[0]
        self._scale = 256 / (frame.peak + 1)
        matrix = self._fit(luma, self._matrix + self._velocity)
        if matrix is None and self._lost_for % _SEARCH_EVERY == 0:
            matrix, self._velocity = self._search(luma), np.zeros((3, 3))
        elif matrix is not None and not self._lost_for:
            self._velocity = 0.45 * (matrix - self._matrix + self._velocity)
        if matrix is None:
            self._lost_for, self._still_for = self._lost_for + 1, 0
            return Placement(self._last.matrix, is_found=False)
        self._matrix, self._lost_for = matrix, 0
        if np.abs((matrix - self._last.matrix) @ self._corners).max() > TUNING.settled_px * self._unit:
            self._last, self._still_for = Placement(matrix), 0
        return self._last

    def _choose_edges(self, luma: Array, outline: Array, busy: Array) -> tuple[Array, Array, Array]:
        """The best edge of each small square around the screen, its normal, and some places with no edge."""
        factor = max(int(self._unit), 1)
        small = shrink(luma, luma.shape[1] // factor, luma.shape[0] // factor)
        unit, to_small = self._unit / factor, rescaling(factor)[:2]
        smooth = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1.2 * unit)
        across, down = (cv2.Sobel(smooth, cv2.CV_32F, x, 1 - x, ksize=1, scale=unit / 2) for x in (1, 0))
        slope = cv2.magnitude(across, down)
        outside = cv2.fillPoly(
            np.ones(small.shape, np.uint8), [_whole(cv2.transform(outline[None], to_small))], (0,)
        )
        distance = cv2.distanceTransform(outside, cv2.DIST_L2, 3)
        reach = TUNING.surround_share * float(np.ptp(outline, axis=0).min()) / factor
        nearness: Array = (distance > TUNING.nearest_edge_px * unit) / (1 + (distance / reach) ** 2)
        cv2.fillPoly(nearness, [_whole(cv2.transform(busy[None], to_small))], (0,))
        border = round(8 * unit)
        nearness[:border] = nearness[-border:] = nearness[:, :border] = nearness[:, -border:] = 0

        side = round(_SPACING_PX * unit)
        rows, columns = _best_of_each_square(nearness * np.sqrt(slope), side)
        steep = slope[rows, columns] * (nearness[rows, columns] > 0)
        merit = nearness[rows, columns] * np.minimum(steep, 4 * TUNING.least_edge_slope)
        is_upright = np.abs(across[rows, columns]) > np.abs(down[rows, columns])
        # Each quarter has its share of both kinds, or the nearest side alone would steer the fit.
        middle = cv2.transform(outline[None], to_small)[0].mean(0)
        groups = np.where(
            steep > TUNING.least_edge_slope,
            is_upright + 2 * (columns > middle[0]) + 4 * (rows > middle[1]),
            -1,
        )
        chosen = np.concatenate([_spread(np.flatnonzero(groups == group), merit) for group in range(8)])
        normals = np.column_stack([across[rows, columns], down[rows, columns]])[chosen] / steep[chosen, None]
        points = np.column_stack([columns, rows])[chosen]

        calm = (nearness > 0) * (distance > 3 * side) * smooth / (1 + cv2.blur(slope, (side, side)))
        rows, columns = _best_of_each_square(calm, 4 * side)
        plain = np.column_stack([columns, rows])[calm[rows, columns] > 0]
        return points * factor + (factor - 1) / 2, normals, plain * factor + (factor - 1) / 2

    def _learn_edges(self, luma: Array, points: Array, normals: Array, outline: Array) -> None:
        self._lines = (points[:, None] + self._unit * _ACROSS[:, None] * normals[:, None]).astype(np.float32)
        profiles = self._read(luma, np.eye(3))
        profiles -= profiles.mean(1, keepdims=True)
        slopes = np.gradient(profiles, self._unit, axis=1)
        # A profile is gain x (its marked self - shift x its slope) + a constant. These filters undo that.
        # Smoothing them lets a sharp edge be found from further off.
        shapes = np.stack([profiles, -slopes, np.ones_like(profiles)], axis=2)
        probes = np.stack([cv2.GaussianBlur(shapes[..., at], (0, 1), 1.2) for at in range(3)], axis=1)
        self._filters = (np.linalg.pinv(probes @ shapes) @ probes)[:, :2].astype(np.float32)
        self._shapes = profiles / np.linalg.norm(profiles, axis=1, keepdims=True)

        middle, size = outline.mean(0), float(np.ptp(outline, axis=0).max()) / 2
        self._to_unit = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, size]]) / size
        (x, y), (across, down) = ((points - middle) / size).T, normals.T
        # Two shifts, a zoom and a roll. Where the edges leave one of them free, it stays as it was.
        self._design = np.column_stack([across, down, across * x + down * y, down * x - across * y])
        self._damping = np.diag([0.01, 0.01, 0.3, 0.3])
        self._corners = np.vstack([outline[:: len(outline) // 4].T, np.ones(4)])
        self._misses = np.zeros(len(points))
        is_upright = np.abs(normals[:, 0]) > np.abs(normals[:, 1])
        self._kinds = np.array([is_upright, ~is_upright], float)

    def _read(self, luma: Array, matrix: Array) -> Array:
        places = cv2.transform(self._lines, matrix[:2])
        seen = cv2.remap(luma, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.multiply(seen, self._scale, dtype=np.float32)

    def _fit(self, luma: Array, matrix: Array) -> Array | None:
        matrix = matrix.copy()
        for _ in range(_MOST_ROUNDS):
            profiles = self._read(luma, matrix)
            gains, moved = (self._filters @ profiles[:, :, None])[:, :, 0].T
            shifts = moved / np.maximum(np.maximum(gains, np.abs(moved) / (3 * self._unit)), 1e-3)
            squares = shifts * shifts
            usual = float(np.sort(squares)[len(squares) // 2]) + (0.15 * self._unit) ** 2
            trust = usual / (usual + squares / 4 + self._misses) * (gains > 0.2)
            weighted = self._design.T * trust
            step = np.linalg.solve(weighted @ self._design + self._damping, weighted @ shifts)
            right, down, zoom, roll = step.tolist()
            matrix[:2] += np.array([[zoom, -roll, right], [roll, zoom, down]]) @ self._to_unit
            if np.abs(step).max() < 0.2 * self._unit:
                break
        profiles -= profiles.mean(1, keepdims=True)
        likeness = (profiles * self._shapes).sum(1) / np.sqrt((profiles * profiles).sum(1) + 1)
        in_place = (likeness > 0.9) & (squares < 2 * self._unit**2) & (gains > 0.4) & (gains < 2.5)
        # Level edges alone would let the fit slide sideways, so upright ones must be in place too.
        if (self._kinds @ in_place < TUNING.found_share * self._kinds.sum(1)).any():
            return None
        # An edge that keeps missing belongs to something that moves.
        self._misses += 0.05 * (np.minimum(squares, 4 * self._unit**2) - self._misses)
        return matrix

    def _shrunk(self, luma: Array) -> Array:
        factor = self._coarse_factor
        rows, columns = (side // factor for side in luma.shape)
        return shrink(luma[: rows * factor, : columns * factor], columns, rows).astype(np.float32)

    def _search(self, luma: Array) -> Array | None:
        now = self._shrunk(luma)
        # The screen may be dark or changed, so only the room's edges are compared.
        marked, seen = (
            np.sqrt(np.abs(picture - cv2.blur(picture, (7, 7)))) for picture in (self._coarse, now)
        )
        room = self._room > 0
        marked = (marked - marked[room].mean()) * room
        pad = min(now.shape) // 3
        seen = cv2.copyMakeBorder(seen - seen.mean(), pad, pad, pad, pad, cv2.BORDER_CONSTANT)
        x, y = np.subtract(cv2.minMaxLoc(cv2.matchTemplate(seen, marked, cv2.TM_CCORR))[3], pad)
        back: Array = np.array([[1, 0, -x], [0, 1, -y]], np.float32)
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-4)
        try:
            clear = cv2.erode(self._room, np.ones((5, 5)))
            back = cv2.findTransformECC(now, self._coarse, back, cv2.MOTION_EUCLIDEAN, stop, clear, 5)[1]
        except cv2.error:  # it did not converge
            return None
        to_coarse = rescaling(self._coarse_factor)
        return self._fit(luma, np.linalg.inv(np.vstack([back, (0, 0, 1)]) @ to_coarse) @ to_coarse)


def _spread(members: Array, merit: Array) -> Array:
    """Some of the better ones, from end to end of the group."""
    better = np.sort(members[np.argsort(-merit[members])[: 3 * _EDGES_A_GROUP]])
    chosen: Array = better[
        np.unique(np.linspace(0, len(better) - 1, min(len(better), _EDGES_A_GROUP)).astype(int))
    ]
    return chosen


def _whole(points: Array) -> Array:
    return np.asarray(np.round(points[0]), np.int32)


def _best_of_each_square(merit: Array, side: int) -> tuple[Array, Array]:
    down, across = merit.shape[0] // side, merit.shape[1] // side
    squares = merit[: down * side, : across * side].reshape(down, side, across, side).swapaxes(1, 2)
    rows, columns = np.divmod(squares.reshape(down, across, -1).argmax(2), side)
    return (rows + side * np.arange(down)[:, None]).ravel(), (columns + side * np.arange(across)).ravel()
