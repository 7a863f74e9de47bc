"""Follow the controller around the button, so that one with no jig does not pass for a press."""

from typing import IO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.sampler import ButtonSampler
from measurements.engine.button.spool import Spool
from measurements.engine.button.tuning import TUNING
from measurements.engine.tracking.matching import Template, cheapest, refine, search, take_template
from measurements.engine.video.regions import BLACK

CHUNK_FRAMES = 256
_POINTS = 300
_SEARCH_PX = 8


class SteadyButton:
    """The button's box in each sampled frame, with the controller held still."""

    def __init__(self, sampler: ButtonSampler, seen_at: int, capture_fps: float, file: IO[bytes]) -> None:
        """`seen_at` is a sampled frame in which the controller is surely in place."""
        self._sampler = sampler
        self.times, self.indices = np.array(sampler.times), sampler.indices
        every = max(round(TUNING.controller_seconds * capture_fps), 1)
        frames = np.arange(seen_at % every, len(sampler), every)
        first = seen_at // every
        later = self._follow(frames[first:].tolist(), every)
        earlier = self._follow(frames[first::-1].tolist(), every)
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

    def _follow(self, frames: list[int], every: int) -> list[Array]:
        sampler, size = self._sampler, self._sampler.context_size
        shifts: list[Array] = []
        shift, template, light, misfits = np.zeros(2), None, 1.0, np.zeros(0)
        for at in range(0, len(frames), max(CHUNK_FRAMES // every, 1)):
            some = frames[at : at + max(CHUNK_FRAMES // every, 1)]
            pictures = sampler.pictures(
                range(min(some), max(some) + 1, every), size, np.zeros((len(some), 2))
            )
            for picture in pictures if some[0] <= some[-1] else pictures[::-1]:
                now = cv2.mean(picture[size[1] // 2 :])[0] - BLACK[0] + 1
                light = now if template is None else light
                gain = light / max(now, 1)
                even = np.column_stack([gain * np.eye(3), (1 - gain) * BLACK])
                exact = cv2.GaussianBlur(cv2.transform(picture.astype(np.float32), even), (3, 3), 0.7)
                if template is None:
                    template = self._learn(exact)
                    misfits = np.zeros(len(template))
                if len(template) > _POINTS // 8:
                    shift = _match(template, misfits, exact, shift, learns=len(shifts) % 2 == 0)
                shifts.append(shift)
        return shifts

    def _learn(self, picture: Array) -> Template:
        away = np.indices(picture.shape[:2])[::-1].transpose(1, 2, 0) - (self._sampler.context_size - 1) / 2
        beside = (np.abs(away) > self._sampler.box_size / 2).any(2)
        # Above the button are the thumb and the room.
        return take_template(picture, beside * (away[..., 1] > 0) * 1.0, np.zeros(2, int), _POINTS)


def _match(template: Template, misfits: Array, picture: Array, shift: Array, *, learns: bool) -> Array:
    # A finger may be in the template too. Its points keep failing to match, and so drop out.
    match = refine(template.where(misfits <= max(np.median(misfits), 0.1)), picture, shift)
    if match.misfit > TUNING.nudged_misfit:
        first = np.round(shift).astype(int) - _SEARCH_PX
        levels = np.clip(picture, 0, 255).astype(np.uint8)
        costs = search(template.first(80), levels, first, (2 * _SEARCH_PX + 1,) * 2)
        match = refine(template, picture, cheapest(costs)[0] + first)
        if match.misfit > TUNING.nudged_misfit:
            return shift
    if learns:
        misfits += 0.1 * (refine(template, picture, match.position).misfits - misfits)
    return match.position
