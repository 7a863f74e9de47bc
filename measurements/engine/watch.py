"""One pass over the video, in which every pixel stage sees each frame."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import takewhile
from typing import IO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.sampler import ButtonSampler
from measurements.engine.refusal import Refusal
from measurements.engine.screen.assembly import Assembler
from measurements.engine.screen.camera import CameraLog
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.lens import measure_lens
from measurements.engine.screen.registration import Registration
from measurements.engine.screen.shots import Shot, ShotCutter
from measurements.engine.setup import ButtonMark, Setup
from measurements.engine.tracking.tracker import Tracker
from measurements.engine.video.ahead import read_ahead
from measurements.engine.video.capture import Capture, Frame
from measurements.engine.video.regions import box_corners, eight_bit, transform

# This long either side of the marked frame shows how it would look without flicker.
_AROUND_SECONDS = 0.027
_MOST_AROUND = 12  # frames, which are held whole
_PROGRESS_FRAMES = 32
# The decoder runs this far ahead, which covers the burst of tracking after each of the clock's blocks.
_AHEAD_FRAMES, _AHEAD_BATCHES = 8, 6


class Watch:
    """The pixel stages, each set up from the marked frame."""

    def __init__(self, capture: Capture, setup: Setup, spools: Mapping[ButtonMark, IO[bytes]]) -> None:
        """`spools` has a file for the setup's button, and for any other that may be the real one."""
        self._capture = capture
        frames, marked = _around_marked(capture, setup.character.frame)
        self._luma = eight_bit(marked.planes[0], marked.peak).copy()
        corners = transform(capture.to_stored, setup.screen)
        character = transform(capture.to_stored, box_corners(setup.character.box))
        self.screen = Screen(corners, character, measure_lens(self._luma, corners))
        self.buttons = {
            mark: ButtonSampler(marked, capture.to_stored, mark.box, spool) for mark, spool in spools.items()
        }
        self.button = self.buttons[setup.button]
        self.camera = CameraLog(capture.to_stored)
        self._registration = Registration(self._luma, self.screen.outline, self.button.corners)
        self._cutter = ShotCutter(self.screen, marked, self._registration.plain_places)
        shots = [self._cutter.cut(frame, self._registration.place(frame)) for frame in frames]
        self.assembler = Assembler(self.screen, shots, setup.game_fps, capture.fps)
        self.marked_picture = self.assembler.marked_picture(shots, marked.index)
        self.character_box = _inside(self._luma, character)
        self._find_ledges = setup.protocol in ("coyote", "mixed")

    def run(self, progress: Callable[[float], None] | None) -> Tracker:
        tracker = Tracker(self.marked_picture, find_ledges=self._find_ledges)
        with closing(read_ahead(self._shots(), _AHEAD_FRAMES, _AHEAD_BATCHES)) as shots:
            for picture in self.assembler.pictures(self._reporting(shots, progress)):
                tracker.add(picture)
        return tracker

    def _shots(self) -> Iterator[Shot]:
        self._registration.restart()
        for frame in self._capture.frames():
            placement = self._registration.place(frame)
            self.camera.add(frame.index, placement)
            for button in self.buttons.values():
                button.add(frame, placement)
            yield self._cutter.cut(frame, placement)

    def _reporting(self, shots: Iterator[Shot], progress: Callable[[float], None] | None) -> Iterator[Shot]:
        for shot in shots:
            if progress and shot.index % _PROGRESS_FRAMES == 0:
                progress(shot.index / len(self._capture.times))
            yield shot


def _around_marked(capture: Capture, wanted: int) -> tuple[list[Frame], Frame]:
    reach = min(round(_AROUND_SECONDS * capture.fps), _MOST_AROUND)
    first = max(min(wanted - reach, len(capture.times) - 2 * reach - 1), 0)
    with closing(capture.frames(first)) as decoded:
        frames = list(takewhile(lambda frame: frame.index <= first + 2 * reach, decoded))
    marked = next((frame for frame in frames if frame.index == wanted), None)
    if marked is None:
        raise Refusal("unreadable", f"Frame {wanted} of the video is damaged. Mark the character on another.")
    return frames, marked


def _inside(luma: Array, corners: Array) -> Array:
    x, y, width, height = cv2.boundingRect(np.maximum(corners, 0).astype(np.float32))
    return luma[y : y + height, x : x + width]
