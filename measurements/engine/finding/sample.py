"""A few seconds of a video, with the camera's movement taken out: the screen, and the room around it."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import Self

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.tuning import TUNING
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.lens import measure_lens
from measurements.engine.screen.registration import Registration
from measurements.engine.screen.shots import Shot, ShotCutter
from measurements.engine.spool import Spool
from measurements.engine.video.ahead import read_ahead
from measurements.engine.video.capture import Capture, Frame
from measurements.engine.video.regions import Cutout, Region, eight_bit, rescaling, stack_colours, transform

# At 240 fps, every part of a flickering screen is lit several times in this many frames.
FLICKER_SHOTS = 13
_STILL_SIDE = 720
_FASTEST_FPS = 240
_PROGRESS_FRAMES = 32
_NO_CROP = Cutout(*np.empty((3, 0, 0), np.uint8))


class Opening:
    """The first frames of a sample. Places in a sample are those of its very first frame."""

    def __init__(self, capture: Capture, start: int) -> None:
        self.capture = capture
        self.rest = capture.frames(start)
        self.frames = list(islice(self.rest, FLICKER_SHOTS))
        self.scale = max(max(capture.width, capture.height) / _STILL_SIDE, 1.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rest.close()

    def still(self) -> Array:
        """Upright and `scale` times smaller, with each pixel as it is when it is brightest."""
        stills = np.array([self._upright(frame) for frame in self.frames])
        brightest = np.array([cv2.blur(still[..., 0], (5, 5)) for still in stills]).argmax(0)
        return np.asarray(np.take_along_axis(stills, brightest[None, ..., None], 0)[0])

    def _upright(self, frame: Frame) -> Array:
        capture = self.capture
        region = _whole(capture, frame, 2 ** int(np.log2(self.scale)))
        crop = region.cut(frame)
        colours = (cv2.resize(plane, crop.luma.shape[::-1]) for plane in (crop.blue, crop.red))
        upright = rescaling(self.scale) @ np.linalg.inv(region.from_stored @ capture.to_stored)
        size = (round(capture.width / self.scale), round(capture.height / self.scale))
        return cv2.warpAffine(
            stack_colours(crop.luma, *colours), upright[:2], size, borderMode=cv2.BORDER_REPLICATE
        )


class Sample:
    """Its pictures run to hundreds of megabytes, so they wait on disk until `files` is closed."""

    def __init__(
        self,
        opening: Opening,
        corners: Array,
        seconds: float,
        files: ExitStack,
        progress: Callable[[float], None] | None,
    ) -> None:
        """`corners` are the screen's, in pixels of the picture as a player shows it."""
        self._files = files
        capture, first = opening.capture, opening.frames[0]
        self.capture, self.corners = capture, corners
        luma, stored = eight_bit(first.planes[0], first.peak).copy(), transform(capture.to_stored, corners)
        nowhere = stored.mean(0) + np.eye(4, 2)
        self.screen = Screen(stored, nowhere, measure_lens(luma, stored), TUNING.screen_pixels)
        self._registration = Registration(luma, self.screen.outline, nowhere)
        self._cutter = ShotCutter(self.screen, first, self._registration.plain_places)

        self.room_scale = 2 ** max(int(np.ceil(np.log2(max(luma.shape) / TUNING.room_side))), 0)
        self._room_size = (capture.width // self.room_scale, capture.height // self.room_scale)
        self._from_room = capture.to_stored @ np.linalg.inv(rescaling(self.room_scale))
        self._region = _whole(capture, first, self.room_scale)
        self._rooms = self.new_spool(self._room_size[::-1])
        self._crops: list[Spool] = []
        self._every = max(round(capture.fps / _FASTEST_FPS), 1)
        self.room_times: list[float] = []

        frames = takewhile(
            lambda frame: frame.time < first.time + seconds, chain(opening.frames, opening.rest)
        )
        self.shots: list[Shot] = []
        with closing(read_ahead(frames, 4, 3)) as decoded:
            for shot in self._cut(decoded):
                self.shots.append(self._without_crop(shot))
                if progress and shot.index % _PROGRESS_FRAMES == 0:
                    progress((shot.time - first.time) / seconds)

    def new_spool(self, shape: tuple[int, ...]) -> Spool:
        return Spool(self._files.enter_context(tempfile.TemporaryFile()), shape)

    def whole_shots(self) -> Iterator[Shot]:
        """`shots`, each with its crop."""
        for at, shot in enumerate(self.shots):
            yield replace(shot, crop=Cutout(*(spool[at] for spool in self._crops)))

    def rooms(self, start: int, stop: int) -> Array:
        """Grey, upright and `room_scale` times smaller, by place in `room_times`."""
        return self._rooms.read(start, stop)

    def beside_screen(self) -> Array:
        """Which pixels of the room are clear of the screen and its glow."""
        outline = np.round(transform(np.linalg.inv(self._from_room), self.screen.outline)).astype(np.int32)
        on_screen = cv2.fillPoly(np.zeros(self._room_size[::-1], np.uint8), [outline], (1,))
        return np.asarray(cv2.dilate(on_screen, np.ones((min(self._room_size) // 20,) * 2)) == 0)

    def moved(self, points: Array, shot: Shot) -> Array:
        """Where points of the first frame's picture are in that shot's."""
        to_stored = self.capture.to_stored
        return transform(np.linalg.inv(to_stored) @ shot.placement.matrix @ to_stored, points)

    def _without_crop(self, shot: Shot) -> Shot:
        planes = (shot.crop.luma, shot.crop.blue, shot.crop.red)
        self._crops = self._crops or [self.new_spool(plane.shape) for plane in planes]
        for spool, plane in zip(self._crops, planes, strict=True):
            spool.extend(plane)
        return replace(shot, crop=_NO_CROP)

    def _cut(self, frames: Iterator[Frame]) -> Iterator[Shot]:
        for frame in frames:
            placement = self._registration.place(frame)
            if frame.index % self._every == 0:
                matrix = self._region.from_stored @ placement.matrix @ self._from_room
                flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
                luma = self._region.luma(frame)
                self._rooms.extend(
                    cv2.warpAffine(
                        luma, matrix[:2], self._room_size, flags=flags, borderMode=cv2.BORDER_REPLICATE
                    )
                )
                self.room_times.append(frame.time)
            yield self._cutter.cut(frame, placement)


def _whole(capture: Capture, frame: Frame, factor: int) -> Region:
    return Region(
        frame, transform(capture.to_stored, [(0, 0), (capture.width - 1, capture.height - 1)]), factor
    )
