"""Find a scatter of remembered pixels in a picture, ignoring those that no longer agree."""

import math
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from measurements.engine.arrays import Array
from measurements.engine.tracking.tuning import TUNING

# Of a point with a place. A search of the whole screen would otherwise take over 100 MB at once.
_MOST_COMPARISONS = 1_000_000

_CHANNELS = np.ones(3, np.float32)


@dataclass(frozen=True)
class Template:
    """Points are whole pixels from the template's origin, in an order that makes any prefix a fair sample."""

    points: Array  # n x 2
    colours: Array  # n x 3
    slopes: Array  # n x 3 x 2: each channel's gradient in x and y
    noise: float = TUNING.noise_levels

    def __len__(self) -> int:
        return len(self.points)

    def first(self, count: int) -> "Template":
        return Template(self.points[:count], self.colours[:count], self.slopes[:count], self.noise)

    def where(self, keep: Array) -> "Template":
        return (
            self
            if keep.all()
            else Template(self.points[keep], self.colours[keep], self.slopes[keep], self.noise)
        )

    @cached_property
    def terms(self) -> tuple[Array, Array, Array]:
        """What `refine` needs of each point: its place, the inverse of its tolerance, and its curvature."""
        across, down = self.slopes[..., 0], self.slopes[..., 1]
        curvature = np.stack(
            [(one * other) @ _CHANNELS for one, other in ((across, across), (across, down), (down, down))]
        )
        strictness = 1 / (self.noise**2 + TUNING.slack_px**2 * (curvature[0] + curvature[2]))
        return self.points.astype(np.float32)[None], strictness, curvature

    def mirrored(self) -> "Template":
        return replace(self, points=self.points * (-1, 1), slopes=self.slopes * np.array([-1, 1], np.float32))


@dataclass(frozen=True)
class Match:
    position: Array  # of the template's origin in the picture
    misfits: Array  # for each point, from 0 (agrees) to 1
    doubt: float = 0.0  # the standard deviation of the position's y
    noise: float = 0.0  # the usual error of a point, in levels over three channels
    stretch: float = 0.0  # how much further down than its edges' middle the template's foot has gone

    @cached_property
    def misfit(self) -> float:
        return float(self.misfits.sum()) / max(len(self.misfits), 1)


class UsualMisfit:
    """What noise, compression and slow pixels leave between two views of the same thing, in this capture."""

    def __init__(self) -> None:
        self._recent: deque[float] = deque([0.0], maxlen=48)
        self._noises: deque[float] = deque([0.0], maxlen=120)

    @property
    def noise(self) -> float:
        """The tolerance under which a poor picture's misfits are about a good one's."""
        return max(TUNING.noise_levels, TUNING.noise_tolerance * sorted(self._noises)[len(self._noises) // 2])

    def add(self, match: Match) -> None:
        self._recent.append(match.misfit)
        self._noises.append(match.noise)

    def allows(self, misfit: float) -> bool:
        usual = sorted(self._recent)[len(self._recent) // 2]
        return misfit < min(1.3 * usual + 0.05, TUNING.most_usual_misfit)


def take_template(
    patch: Array, weights: Array, origin: Array, count: int, noise: float = TUNING.noise_levels
) -> Template:
    """Draw points from where `weights` is high, favouring edges, since they alone fix a position."""
    across = cv2.Sobel(patch, cv2.CV_32F, 1, 0, ksize=1, scale=0.5)
    down = cv2.Sobel(patch, cv2.CV_32F, 0, 1, ksize=1, scale=0.5)
    steepness = cv2.transform(np.abs(across) + np.abs(down), np.ones((1, 3), np.float32))
    appeal = (weights * np.minimum(steepness + 2, 30)).ravel()
    candidates = np.flatnonzero(appeal > 0.5)
    # Weighted sampling without replacement. The seed makes every analysis of a video the same.
    ranks = np.random.default_rng(0).standard_exponential(len(candidates)) / appeal[candidates]
    if len(ranks) > count:
        best = np.argpartition(ranks, count)[:count]
        candidates, ranks = candidates[best], ranks[best]
    rows, columns = np.divmod(candidates[np.argsort(ranks)], patch.shape[1])
    slopes = np.stack([across[rows, columns], down[rows, columns]], axis=2)
    return Template(
        np.column_stack([columns, rows]) - origin, patch[rows, columns].astype(np.float32), slopes, noise
    )


def search(template: Template, patch: Array, first: Array, count: tuple[int, int]) -> Array:
    """The cost, from 0 to 1, of each of `count` (across, down) whole-pixel places from `first` on."""
    columns, rows = (template.points + first).T
    planes = np.ascontiguousarray(patch.transpose(2, 0, 1))
    windows = sliding_window_view(planes, count[::-1], axis=(1, 2))
    inside = (columns >= 0) & (rows >= 0) & (columns < windows.shape[2]) & (rows < windows.shape[1])
    if not inside.any():
        return np.ones(count[::-1], np.float32)
    rows, columns = rows[inside], columns[inside]
    wanted = template.colours[inside].T.astype(np.uint8)[:, :, None, None]
    at_once = max(_MOST_COMPARISONS // (count[0] * count[1]), 1)
    parts = (slice(start, start + at_once) for start in range(0, len(rows), at_once))
    total = sum(_wrong_levels(windows[:, rows[part], columns[part]], wanted[:, part]) for part in parts)
    return np.asarray(total / (2 * TUNING.wrong_levels * len(rows)), np.float32)


def _wrong_levels(seen: Array, wanted: Array) -> Array:
    """For each place, added up over the points. `seen` is by channel, point, row and column."""
    off = (np.maximum(seen, wanted) - np.minimum(seen, wanted)).reshape(*seen.shape[:2], -1)
    wrong = cv2.threshold(
        cv2.add(cv2.add(off[0], off[1]), off[2]), 2 * TUNING.wrong_levels, 0, cv2.THRESH_TRUNC
    )[1]
    return cv2.reduce(wrong, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S).reshape(seen.shape[2:])


def cheapest(costs: Array) -> tuple[Array, float]:
    cost, _, place, _ = cv2.minMaxLoc(costs)
    return np.array(place), cost


def refine(template: Template, patch: Array, start: Array, foot: float | None = None) -> Match:
    """Settle on the nearest best fit, to a small fraction of a pixel. `patch` is float32.

    With `foot`, which is a y in the template, the match says how the thing has stretched.
    """
    points, strictness, curvature = template.terms
    slopes = template.slopes.reshape(-1, 2)
    position = np.array(start, np.float32)
    for round_ in range(TUNING.most_rounds):
        seen = cv2.remap(patch, points + position, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        errors = seen[0] - template.colours
        squares = (errors * errors) @ _CHANNELS
        off = squares * strictness
        # The first round is lenient, since a whole-pixel start is up to half a pixel out everywhere.
        trust = 1 / (1 + off / (2 if round_ else 6)) ** 2
        xx, xy, yy = (curvature @ trust).tolist()
        pull_x, pull_y = ((errors.ravel() * trust.repeat(3)) @ slopes).tolist()
        # Damping holds the position along an edge that has nothing across it.
        damping = 0.01 * (xx + yy) + 1e-6
        xx, yy = xx + damping, yy + damping
        scale = xx * yy - xy * xy
        move_x, move_y = (yy * pull_x - xy * pull_y) / scale, (xx * pull_y - xy * pull_x) / scale
        position -= (min(max(move_x, -1), 1), min(max(move_y, -1), 1))
        if abs(move_x) + abs(move_y) < 2 * TUNING.settled_px:
            break
    scatter = float(trust @ squares) / max(3 * float(trust.sum()), 1e-6)
    doubt = math.sqrt(TUNING.alike_pixels * scatter * xx / scale)
    return Match(
        position.astype(np.float64),
        off**2 / (off**2 + 16),
        doubt,
        math.sqrt(np.sort(squares)[len(squares) // 2]),
        0.0 if foot is None else _stretch(template, errors, trust, foot),
    )


def _stretch(template: Template, errors: Array, trust: Array, foot: float) -> float:
    points, _, curvature = template.terms
    weights = curvature[2] * trust + 1e-9
    middle = float(weights @ points[0, :, 1] / weights.sum())
    below = points[0, :, 1] - middle
    pulls = (errors * template.slopes[..., 1]) @ _CHANNELS
    return -float((pulls * trust) @ below / (weights @ below**2 + 1e-6)) * (foot - middle)
