"""Follow the controller around the button, so that one with no jig does not pass for a press."""

from collections.abc import Iterator, Sequence
from typing import IO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.sampler import ButtonSampler
from measurements.engine.button.tuning import TUNING
from measurements.engine.spool import Spool
from measurements.engine.tracking.matching import Template, cheapest, search, take_template
from measurements.engine.video.regions import BLACK

CHUNK_FRAMES = 256
_CHUNK_PLACINGS = 24
_POINTS = 200
_SEARCH_PX, _PAD_PX = 5, 16
_EVEN_LEVEL = 80
_TEACHING = 4  # take-offs, before which the thumb is watched
_WATCHED = 8  # placings before each


class SteadyButton:
    """The button's box in each sampled frame, with the controller held still."""

    def __init__(
        self, sampler: ButtonSampler, takeoffs: Sequence[float], capture_fps: float, file: IO[bytes]
    ) -> None:
        self._sampler = sampler
        self.times, self.indices = np.array(sampler.times), sampler.indices
        every = max(round(TUNING.controller_seconds * capture_fps), 1)
        # The hand may come into shot late, but it is there when the character jumps.
        seen = np.minimum(np.searchsorted(self.times, takeoffs[:_TEACHING] or [0]), len(sampler) - 1).tolist()
        seen_at, self._clear = seen[0], self._clear_of_thumb(seen, every)
        frames = np.arange(seen_at % every, len(sampler), every)
        later = list(self._follow(range(seen_at, len(sampler), every)))
        earlier = list(self._follow(range(seen_at, -1, -every)))
        placed = cv2.GaussianBlur(np.array([*earlier[:0:-1], *later]), (1, 5), 0, sigmaY=1)
        shifts = np.column_stack([np.interp(np.arange(len(sampler)), frames, way) for way in placed.T])
        size = sampler.box_size + 2 * TUNING.border_px
        self._spool = Spool(file, (size[1], size[0], 3))
        for start in range(0, len(sampler), CHUNK_FRAMES):
            some = range(start, min(start + CHUNK_FRAMES, len(sampler)))
            self._spool.extend(sampler.pictures(some, size, shifts[start : some.stop]))

    def __len__(self) -> int:
        return len(self._sampler)

    def pictures(self, start: int, stop: int) -> Array:
        """Frames x rows x columns x 3, in levels from black."""
        return np.asarray(self._spool.read(max(start, 0), min(stop, len(self))) - BLACK)

    def _follow(self, frames: range) -> Iterator[Array]:
        """The controller's shift in each of `frames`, from where it is in the first."""
        sampler, every = self._sampler, abs(frames.step)
        shift, template = np.zeros(2), None
        for at in range(0, len(frames), _CHUNK_PLACINGS):
            some = frames[at : at + _CHUNK_PLACINGS]
            in_order = range(min(some), max(some) + 1, every)
            pictures = sampler.pictures(in_order, sampler.context_size, np.zeros((len(some), 2)))
            for picture in map(_edges, pictures[:: frames.step // every]):
                if template is None:
                    template = take_template(picture, self._clear, np.zeros(2, int), _POINTS)
                if len(template) > _POINTS // 8:
                    shift = _match(template, picture, shift)
                yield shift

    def _clear_of_thumb(self, takeoffs: list[int], every: int) -> Array:
        """The pixels around the box that move least during presses. Above it may be the room."""
        size = self._sampler.context_size
        change, slope = np.zeros((2, size[1], size[0]), np.float32)
        for takeoff in takeoffs:
            frames = range(max(takeoff - _WATCHED * every, 0), takeoff + 1, every)
            pictures = self._sampler.pictures(frames, size, np.zeros((len(frames), 2))) - BLACK
            pictures /= np.maximum(pictures[..., 0].mean((1, 2)), 1)[:, None, None, None] / _EVEN_LEVEL
            change += pictures.var(0).sum(2)
            slope += sum((way**2).sum(2) for way in np.gradient(pictures[-1], axis=(0, 1))) + _EVEN_LEVEL / 4
        moves = cv2.dilate(cv2.blur(change, (5, 5)) / cv2.blur(slope, (5, 5)), np.ones((5, 5)))
        away = np.indices(moves.shape)[::-1].transpose(1, 2, 0) - (size - 1) / 2
        around = (np.abs(away) > self._sampler.box_size / 2).any(2)
        # In a flat part nothing can be seen to move, so it says nothing of how little the controller does.
        edges = around & (slope >= np.median(slope[around & (away[..., 1] > 0)]))
        is_below = away[..., 1] > 0
        is_clear = around & (moves <= 1.5 * np.quantile(moves[edges & is_below], 0.4))
        return np.asarray(is_clear * np.where(is_below, 1, 0.3), np.float32)


def _edges(picture: Array) -> Array:
    """Only the fine detail, which neither the thumb's shadow nor the room's light moves."""
    near, wide = (cv2.GaussianBlur(picture.astype(np.float32), (0, 0), blur) for blur in (0.7, 2.5))
    light = np.maximum(wide[..., :1] - BLACK[0], 0) + _EVEN_LEVEL / 4
    return np.asarray(np.clip(128 + (near - wide) * (2 * _EVEN_LEVEL / light), 0, 255), np.uint8)


def _match(template: Template, picture: Array, shift: Array) -> Array:
    near = np.round(shift).astype(int)
    padded = cv2.copyMakeBorder(picture, *(_PAD_PX,) * 4, cv2.BORDER_CONSTANT, value=(128, 128, 128))
    costs = search(template, padded, near + _PAD_PX - _SEARCH_PX, (2 * _SEARCH_PX + 1,) * 2)
    costs /= costs.mean() + 1e-6
    # Along a straight edge every place fits, so the one nearest to the button's own box is taken.
    places = np.indices(costs.shape)[::-1].transpose(1, 2, 0) + near - _SEARCH_PX
    costs += TUNING.cost_per_px * np.linalg.norm(places, axis=2)
    (x, y), cost = cheapest(costs)
    if cost > TUNING.placed_cost or not (0 < x < 2 * _SEARCH_PX and 0 < y < 2 * _SEARCH_PX):
        return shift
    # The lowest point of a V through the best place and its neighbours.
    before, after = np.array([[costs[y, x - 1], costs[y - 1, x]], [costs[y, x + 1], costs[y + 1, x]]]) - cost
    return np.asarray(places[y, x] + (before - after) / (2 * np.maximum(before, after) + 1e-6))
