"""Find what may be the character: something that stands, and is then gone from its place in the world.

The view may follow it, so its place is looked for in every layer that the picture moves in.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.tuning import TUNING
from measurements.engine.tracking import colours

_CHANNELS = np.ones((1, 3), np.float32)
_MOST_BLOBS = 10
_COMPARED = 5  # later frames


@dataclass(frozen=True)
class Candidate:
    """A box on the squared-up screen, in one of the sample's game frames."""

    frame: int
    centre: Array
    size: Array
    merit: float  # how much of it is gone, and how like a character's its place is

    def is_near(self, other: "Candidate") -> bool:
        return bool((np.abs(self.centre - other.centre) < np.maximum(self.size, other.size) / 2).all())


def find_candidates(pictures: Sequence[Array], fps: float) -> list[Candidate]:
    """The likeliest first, and one for each place."""
    layers = _Layers(pictures)
    step = max(round(TUNING.standing_seconds * fps), 1)
    later = [round(seconds * fps) for seconds in TUNING.flying_seconds]
    found: list[Candidate] = []
    for frame in range(max(3 * step, 6), len(pictures) - later[-1], step):
        if len(layers.shifts(frame - 2 * step, frame)) == 1:
            earlier = [pictures[frame - steps * step] for steps in (1, 2, 3)]
            found += _gone(pictures, layers, frame, earlier, [frame + ahead for ahead in later])
    kept: list[Candidate] = []
    for candidate in sorted(found, key=lambda one: -one.merit):
        if not any(candidate.is_near(other) for other in kept):
            # The earliest that is nearly as good leaves the most jumps to check it by.
            alike = [
                other for other in found if candidate.is_near(other) and other.merit > 0.8 * candidate.merit
            ]
            kept.append(min(alike, key=lambda other: (other.frame // (4 * step), -other.merit)))
    return kept


class _Layers:
    """How far the parts of the picture move up or down between two frames, by phase correlation."""

    def __init__(self, pictures: Sequence[Array]) -> None:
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
    pictures: Sequence[Array], layers: _Layers, frame: int, earlier: list[Array], later: list[int]
) -> list[Candidate]:
    standing = pictures[frame]
    restless = _second_least([_difference(standing, picture, 0) for picture in earlier])
    shifts = [(flying, layers.shifts(frame, flying)) for flying in later]
    # Once the view has gone far, the place where the character stood may be out of the picture.
    near = [(flying, by) for flying, by in shifts if abs(by[min(len(by) - 1, 1)]) < len(standing) / 4]
    anywhere, in_world, is_followed = [], [], False
    for flying, layer_shifts in (near if len(near) >= 3 else shifts[:3])[-_COMPARED:]:
        by_shift = {by: _difference(standing, pictures[flying], by) for by in layer_shifts}
        anywhere.append(_best_of(list(by_shift.values())))
        # In a view that follows it, the character may keep its look, and its place against the far layers.
        nearest = max(map(abs, by_shift))
        in_world.append(_best_of([found for by, found in by_shift.items() if abs(by) >= nearest / 3]))
        is_followed |= nearest > 0
    altered = cv2.subtract(_second_least(anywhere), restless)
    if not is_followed:
        return _blobs(standing, frame, altered)
    moved = cv2.subtract(_second_least(in_world), restless)
    return [_followed(one, altered) for gone in (altered, moved) for one in _blobs(standing, frame, gone)]


def _followed(candidate: Candidate, altered: Array) -> Candidate:
    """A score or a cloud keeps its place in a moving view too, but off centre, and with no new pose."""
    away = (candidate.centre / altered.shape[::-1] - 0.5) / TUNING.followed_within
    inside = cv2.getRectSubPix(altered, candidate.size.astype(int).tolist(), candidate.centre.tolist())
    posed = min(TUNING.least_pose + 2 * float(inside.mean()) / TUNING.different_levels, 1)
    return replace(candidate, merit=candidate.merit * posed / (1 + float(away @ away)))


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
    return np.asarray(np.minimum.reduce([cv2.blur(difference, (3, 3)) for difference in differences]))


def _second_least(differences: list[Array]) -> Array:
    least, second = cv2.min(*differences[:2]), cv2.max(*differences[:2])
    for difference in differences[2:]:
        least, second = cv2.min(least, difference), cv2.min(second, cv2.max(least, difference))
    return np.asarray(second)


def _blobs(standing: Array, frame: int, gone: Array) -> list[Candidate]:
    rows = len(gone)
    # In a faint picture, the plainest change sets the standard.
    least = np.clip(float(gone.max()) / 4, TUNING.different_levels / 2, TUNING.different_levels)
    changed = cv2.morphologyEx((gone > least).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((5, 5)))
    _, _, stats, _ = cv2.connectedComponentsWithStats(joined)
    found = []
    for x, y, width, height, area in sorted(stats[1:].tolist(), key=lambda blob: -blob[4])[:_MOST_BLOBS]:
        if not (_is_character_shaped(width, min(height, 2 * width), rows) and area > width * height / 4):
            continue
        reach = max(min(width, height) // 2, 4)
        around = slice(max(y - reach, 0), y + height + reach), slice(max(x - reach, 0), x + width + reach)
        own = _own_pixels(standing[around], joined[around], changed[around])
        left, top, wide, tall = cv2.boundingRect(own)
        if _is_character_shaped(wide, tall, rows):
            corner, size = np.array([around[1].start + left, around[0].start + top]), np.array([wide, tall])
            centre = corner + (size - 1) / 2
            merit = (
                float((np.minimum(gone[around], 3 * TUNING.different_levels) * own).sum(dtype=float)) ** 0.5
            )
            merit *= TUNING.least_footing + _footing(standing, centre, size)
            found.append(Candidate(frame, centre, size + 1.0, merit))
    return found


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


def _is_character_shaped(width: int, height: int, rows: int) -> bool:
    return (
        TUNING.heights[0] < height / rows < TUNING.heights[1]
        and TUNING.widths[0] < width / height < TUNING.widths[1]
    )


def _own_pixels(picture: Array, joined: Array, changed: Array) -> Array:
    """Where it has gone to has changed too, but still has the background's colours."""
    binned = colours.bins(picture)
    behind = colours.histogram(binned[cv2.dilate(joined, np.ones((3, 3))) == 0])
    likely = colours.odds(colours.histogram(binned[changed > 0]), behind)[binned] > 0.6
    solid = cv2.morphologyEx((likely & (joined > 0)).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
    count, labels = cv2.connectedComponents(cv2.dilate(solid, np.ones((4, 4))))
    largest = np.bincount(labels[solid > 0], minlength=count).argmax()
    return np.asarray(solid * (labels == largest), np.uint8)
