"""Find what may be the character: something that stands, and is then gone from its place in the world.

The view may follow it, so its place is looked for in every layer that the picture moves in.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.boxes import find_boxes
from measurements.engine.finding.tuning import TUNING
from measurements.engine.spool import Spool

_CHANNELS = np.ones((1, 3), np.float32)
_MOST_KEPT = 200  # far more than are ever followed
_MOST_FIRST_PX = 24  # no view sets off faster, and each pixel of it is a comparison
# Of the later frames, in a moving view. Fewer than the second cannot outvote one.
_COMPARED, _LEAST_COMPARED = 5, 3
# The layers that the character is looked for in, by their least share of the nearest one's movement: all,
# all that move, and the near ones alone.
_LAYER_SHARES = (0, 0.01, 1 / 3)


@dataclass(frozen=True)
class Candidate:
    """A box on the squared-up screen, in one of the sample's game frames."""

    frame: int
    centre: Array
    size: Array
    merit: float  # how much of it is gone, and how like a character's its place is

    def is_near(self, other: "Candidate") -> bool:
        return bool((np.abs(self.centre - other.centre) < np.maximum(self.size, other.size) / 2).all())


def find_candidates(pictures: Spool, fps: float) -> list[Candidate]:
    """The likeliest first, and one for each place and jump."""
    layers = _Layers(pictures)
    step = max(round(TUNING.standing_seconds * fps), 1)
    later = [round(seconds * fps) for seconds in TUNING.flying_seconds]
    found: list[Candidate] = []
    for frame in range(max(3 * step, 6), len(pictures) - later[-1], step):
        if len(layers.shifts(frame - 2 * step, frame)) == 1:
            earlier = [pictures[frame - steps * step] for steps in (1, 2, 3)]
            found += _gone(pictures, layers, frame, earlier, [frame + ahead for ahead in later])
    kept: list[Candidate] = []
    # An early frame is quicker to reach again, and likelier to show it standing as it usually does.
    found = [
        replace(one, merit=one.merit * (1 - TUNING.lateness * one.frame / len(pictures))) for one in found
    ]
    for candidate in sorted(found, key=lambda one: -one.merit)[:_MOST_KEPT]:
        if not any(candidate.is_near(one) and abs(candidate.frame - one.frame) <= later[-1] for one in kept):
            kept.append(candidate)
    return kept


class _Layers:
    """How far the parts of the picture move up or down between two frames, by phase correlation."""

    def __init__(self, pictures: Spool) -> None:
        self._pictures, self._spectra = pictures, dict[int, Array]()

    def shifts(self, one: int, other: int) -> list[int]:
        """0 first, and then each layer that has moved."""
        cross = (self._spectrum(other) * self._spectrum(one).conj()).sum(1)
        peaks = np.fft.irfft(cross / (np.abs(cross) + np.abs(cross).mean() / 4 + 1e-6))
        is_peak = (peaks >= np.roll(peaks, 1)) & (peaks > np.roll(peaks, -1))
        is_peak &= peaks > TUNING.layer_share * peaks.max()
        places = sorted(np.flatnonzero(is_peak).tolist(), key=lambda place: -peaks[place])
        shifts = [(place + len(peaks) // 2) % len(peaks) - len(peaks) // 2 for place in places]
        moved = [shift for shift in shifts if abs(shift) > 1]
        # Layers all go one way. Tiles that repeat give peaks the other way too.
        return [0, *[shift for shift in moved if shift * moved[0] > 0][: TUNING.most_layers]]

    def _spectrum(self, frame: int) -> Array:
        if frame not in self._spectra:
            # The screen's own edges stay put, whatever the view does.
            luma = self._pictures[frame][4:-4, 4:-4:3, 0].astype(np.float32)
            edges = np.diff(luma, axis=0)
            self._spectra[frame] = np.fft.rfft(np.sign(edges) * np.sqrt(np.abs(edges)), 2 * len(luma), axis=0)
            self._spectra.pop(frame - 60, None)
        return self._spectra[frame]


def _gone(
    pictures: Spool, layers: _Layers, frame: int, earlier: list[Array], later: list[int]
) -> list[Candidate]:
    standing = pictures[frame]
    restless = _second_least([_difference(standing, picture, 0) for picture in earlier])
    shifts = [(flying, layers.shifts(frame, flying)) for flying in later]
    # Once the view has gone far, the place where the character stood may be out of the picture.
    near = [(flying, by) for flying, by in shifts if abs(by[min(len(by) - 1, 1)]) < len(standing) / 4]
    # The earliest frames keep the place that it has only just reached out of its outline.
    is_still = all(len(by) == 1 for _, by in shifts)
    compared = [
        _differences(standing, pictures[flying], layer_shifts)
        for flying, layer_shifts in (
            shifts
            if is_still
            else near[-_COMPARED:]
            if len(near) >= _LEAST_COMPARED
            else shifts[:_LEAST_COMPARED]
        )
    ]

    def gone(least_share: float) -> Array:
        """From the layers that move by at least this share of the nearest."""
        best = [
            _best_of([found for by, found in layer.items() if abs(by) >= least_share * max(map(abs, layer))])
            for layer in compared
        ]
        return np.asarray(cv2.subtract(_second_least(best), restless))

    if is_still:
        return _blobs(standing, frame, gone(0))
    # In a view that follows it, the character may keep its look, and its place against the far layers.
    reposed = cv2.subtract(_new_pose(pictures, layers, frame, later[-1]), restless)
    maps = (reposed, *map(gone, _LAYER_SHARES))
    return [_followed(one, reposed) for difference in maps for one in _blobs(standing, frame, difference)]


def _new_pose(pictures: Spool, layers: _Layers, frame: int, last: int) -> Array:
    """What no layer accounts for, just as the view sets off. It has not yet uncovered much."""
    for flying in range(frame + 1, last + 1):
        if len(shifts := layers.shifts(frame, flying)) > 1:
            break
    reach = int(np.clip(shifts[-1 if len(shifts) == 1 else 1], -_MOST_FIRST_PX, _MOST_FIRST_PX))
    between = range(min(reach, 0), max(reach, 0) + 1)
    return _best_of(list(_differences(pictures[frame], pictures[flying], between).values()))


def _followed(candidate: Candidate, reposed: Array) -> Candidate:
    """A score or a cloud keeps its place in a moving view too, but off centre, and with no new pose."""
    away = (candidate.centre / reposed.shape[::-1] - 0.5) / TUNING.followed_within
    inside = cv2.getRectSubPix(reposed, candidate.size.astype(int).tolist(), candidate.centre.tolist())
    posed = min(TUNING.least_pose + float(np.quantile(inside, 0.9)) / TUNING.different_levels[1], 1)
    return replace(candidate, merit=candidate.merit * posed / (1 + float(away @ away)))


def _differences(standing: Array, later: Array, shifts: Iterable[int]) -> dict[int, Array]:
    return {shift: _difference(standing, later, shift) for shift in shifts}


def _difference(standing: Array, later: Array, shift: int) -> Array:
    """How unlike each pixel is to what is `shift` lower in the later picture, or 0 if that is outside."""
    rows = len(standing)
    own, other = slice(max(-shift, 0), rows - max(shift, 0)), slice(max(shift, 0), rows - max(-shift, 0))
    found = np.zeros(standing.shape[:2], np.uint8)
    if own.stop > own.start:
        found[own] = cv2.transform(cv2.absdiff(standing[own], later[other]), _CHANNELS)
    return found


def _best_of(differences: list[Array]) -> Array:
    """One pixel can agree with any layer by chance, so each goes with its neighbours."""
    return np.asarray(
        np.minimum.reduce(
            [cv2.blur(difference, (5, 5) if len(differences) > 1 else (3, 3)) for difference in differences]
        )
    )


def _second_least(differences: list[Array]) -> Array:
    least, second = cv2.min(*differences[:2]), cv2.max(*differences[:2])
    for difference in differences[2:]:
        least, second = cv2.min(least, difference), cv2.min(second, cv2.max(least, difference))
    return np.asarray(second)


def _blobs(standing: Array, frame: int, gone: Array) -> list[Candidate]:
    return [Candidate(frame, *box) for box in find_boxes(standing, gone)]
