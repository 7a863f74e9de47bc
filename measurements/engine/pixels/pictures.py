"""One clean picture for each game frame, put together from the capture frames that show its rows settled."""

import bisect
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.pixels.activity import ActivityMeter
from measurements.engine.pixels.cadence import Cadence
from measurements.engine.pixels.clock import LOOKAHEAD_BLOCKS, Clock
from measurements.engine.pixels.regions import Planes, rescaling, stack_colours
from measurements.engine.pixels.screen import BANDS, Screen
from measurements.engine.video.capture import Frame

# Rows are read this long before they are next half changed: pixels start to move about 3 ms sooner,
# and the clock may be a millisecond out. At most this share of a period, for games faster than 60 fps.
LEAD_SECONDS, LEAD_SHARE = 0.0045, 0.3
# Sooner after a row is half changed than this share of a period, the frame before still shows in it.
SETTLED_SHARE = 0.16
# Takes out the staircase that resampling leaves on hard edges, so that a pose matches itself anywhere.
SMOOTHING_PX = 0.8
_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


@dataclass(frozen=True)
class Cutting:
    """What is kept of a capture frame, so that the decoder can have its memory back."""

    index: int
    time: float
    planes: Planes
    thumbnail: Array


def cut_screen(screen: Screen, frame: Frame) -> Cutting:
    planes = screen.region.cut(frame)
    return Cutting(frame.index, frame.time, planes, screen.thumbnail(planes[0]))


@dataclass
class Shot:
    """The screen's region of one capture frame."""

    time: float
    planes: Planes
    gains: Array


class Picture:
    """A game frame on the squared-up screen. Only the parts that are asked for get resampled."""

    def __init__(self, screen: Screen, tick: float, shots: list[Shot], clean: list[bool]) -> None:
        self.screen, self.tick = screen, tick
        self._shots, self._clean = shots, clean

    def is_clean(self, top: float, bottom: float) -> bool:
        return all(self._clean[self.screen.band(top) : self.screen.band(bottom) + 1])

    def patch(self, left: int, top: int, width: int, height: int) -> Array:
        planes = np.empty((3, height, width), np.uint8)
        bands = np.clip((np.arange(top, top + height) + 0.5) * BANDS // self.screen.height, 0, BANDS - 1)
        runs = np.flatnonzero(np.diff(bands, prepend=-1))
        gains = np.empty(height, np.float32)
        spans = [(int(bands[a]), int(a), int(b)) for a, b in zip(runs, [*runs[1:], height], strict=True)]
        for band, start, stop in spans:
            gains[start:stop] = self._shots[band].gains[band]
        for _, group in groupby(spans, key=lambda span: self._shots[span[0]].time):
            same = list(group)
            start, stop = same[0][1], same[-1][2]
            to_luma = self.screen.to_region @ np.array([[1, 0, left], [0, 1, top + start], [0, 0, 1.0]])
            to_colour = rescaling(2) @ to_luma
            for index, plane in enumerate(self._shots[same[0][0]].planes):
                matrix, rows = to_colour if index else to_luma, planes[index, start:stop]
                cv2.warpPerspective(plane, matrix, (width, stop - start), rows, _WARP, cv2.BORDER_REPLICATE)
        colours = stack_colours(*planes)
        if (gains != 1).any():
            black = np.array([0, 128, 128], np.float32)
            colours = np.clip((colours - black) * gains[:, None, None] + black, 0, 255).astype(np.uint8)
        return cv2.GaussianBlur(colours, (5, 5), SMOOTHING_PX)


def marked_picture(screen: Screen, frames: list[Frame], marked: Frame) -> Picture:
    """The very frame that the contributor marked. Its neighbours in `frames` only show up flicker."""
    cuttings = [cut_screen(screen, frame) for frame in frames]
    _, gains = ActivityMeter(screen).measure([cutting.thumbnail for cutting in cuttings])
    at = [frame.index for frame in frames].index(marked.index)
    return Picture(
        screen, marked.time, [Shot(marked.time, cuttings[at].planes, gains[at])] * BANDS, [True] * BANDS
    )


class Assembler:
    def __init__(self, screen: Screen, clock: Clock, cadence: Cadence, capture_fps: float) -> None:
        self._screen, self._clock, self._cadence = screen, clock, cadence
        self._meter = ActivityMeter(screen)
        self._interval = 1 / capture_fps
        # Four or five shots a game frame are enough, however fast the camera.
        self._keep_every = max(int(capture_fps * clock.period / 3.9), 1)
        self._shots: deque[Shot] = deque()
        self._tick: float | None = None
        self._last_time = -np.inf

    def pictures(self, frames: Iterable[Cutting]) -> Iterator[Picture]:
        block_seconds = self._clock.block_seconds
        for block, members in groupby(frames, key=lambda frame: int(frame.time / block_seconds + 1e-6)):
            while len(self._clock.activity) < block:
                self._clock.add_block(np.zeros(0), np.zeros((0, BANDS)))
            self._take_block(members)
            yield from self._pictures_until((block + 1 - LOOKAHEAD_BLOCKS) * block_seconds)
        yield from self._pictures_until(self._last_time - self._clock.period)

    def _take_block(self, frames: Iterable[Cutting]) -> None:
        times, thumbnails, kept = [], [], {}
        for at, frame in enumerate(frames):
            times.append(frame.time)
            thumbnails.append(frame.thumbnail)
            if frame.index % self._keep_every == 0:
                kept[at] = frame.planes
        activity, gains = self._meter.measure(thumbnails)
        self._shots.extend(Shot(times[at], planes, gains[at]) for at, planes in kept.items())
        # A change seen across a gap cannot be timed.
        activity[np.diff(times, prepend=self._last_time) > 1.5 * self._interval] = 0
        middles = np.array(times) - self._interval / 2
        self._clock.add_block(middles, activity)
        self._cadence.add_block(middles, activity)
        self._last_time = times[-1]

    def _pictures_until(self, end: float) -> Iterator[Picture]:
        period = self._clock.period
        times = [shot.time for shot in self._shots]
        shots = list(self._shots)
        offsets = self._clock.scan_seconds * (self._screen.band_depths - 0.5)
        latest = period - min(LEAD_SECONDS, LEAD_SHARE * period)
        while shots and (expected := (0 if self._tick is None else self._tick + period)) < end:
            self._tick = self._clock.tick_near(expected)
            changes = (self._tick + offsets).tolist()
            chosen = [shots[max(bisect.bisect(times, change + latest) - 1, 0)] for change in changes]
            clean = [
                SETTLED_SHARE * period <= shot.time - change <= latest
                for shot, change in zip(chosen, changes, strict=True)
            ]
            yield Picture(self._screen, self._tick, chosen, clean)
            while len(self._shots) > 1 and self._shots[1].time < self._tick - period:
                self._shots.popleft()
