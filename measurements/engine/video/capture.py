"""A video's frames with their true times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from measurements.engine.refusal import Refusal

Plane = NDArray[Any]


@dataclass(frozen=True)
class Frame:
    index: int
    time: float
    planes: tuple[Plane, Plane, Plane]
    peak: int


class Capture:
    def __init__(self, source: Any, capture_fps: float | None) -> None:
        self._source = source
        with av.open(source) as container:
            stream = container.streams.video[0]
            stamps = sorted(p.pts for p in container.demux(stream) if p.size and not p.is_discard)
            tag = container.metadata.get("com.android.capture.fps")
            seconds = (np.array(stamps) - stamps[0]) * float(stream.time_base)
        self._stamps = {stamp: index for index, stamp in enumerate(stamps)}
        steps = np.diff(seconds)
        usual = steps[steps < 1.6 * np.median(steps)].mean()
        slots = np.concatenate([[0], np.cumsum(np.round(steps / usual))])
        self.fps, self.rate_source = float(slots[-1] / seconds[-1]), "timestamps"
        if self.fps < 200 and (capture_fps or tag):
            self.fps, self.rate_source = float(capture_fps or tag), "stated" if capture_fps else "tag"
        self.times = slots / self.fps
        with av.open(source) as container:
            first = next(container.decode(video=0))
        w, h, turn = first.width, first.height, first.rotation % 360
        self.width, self.height = (h, w) if turn % 180 else (w, h)
        rows = {
            0: [[1, 0, 0], [0, 1, 0]],
            90: [[0, -1, w - 1], [1, 0, 0]],
            180: [[-1, 0, w - 1], [0, -1, h - 1]],
            270: [[0, 1, 0], [-1, 0, h - 1]],
        }[turn]
        self.to_stored = np.array([*rows, [0, 0, 1]], float)
        self.cut_short = False

    def frames(self, start: int = 0) -> Iterator[Frame]:
        with av.open(self._source) as container:
            stream = container.streams.video[0]
            stream.thread_type = "AUTO"
            for frame in container.decode(stream):
                index = self._stamps[frame.pts]
                if index >= start:
                    bits = frame.format.components[0].bits
                    kind = np.dtype(np.uint8 if bits == 8 else np.uint16)
                    y, u, v = (
                        np.frombuffer(p, kind).reshape(p.height, -1)[:, : p.width] for p in frame.planes
                    )
                    yield Frame(index, float(self.times[index]), (y, u, v), 2**bits - 1)


@contextmanager
def open_capture(
    source: Path | BinaryIO, *, game_fps: float, capture_fps: float | None = None
) -> Iterator[Capture]:
    capture = Capture(source, capture_fps)
    if capture.fps < 0.99 * max(240, 4 * game_fps):
        raise Refusal("capture_rate", f"This video runs at {capture.fps:.0f} fps. Film at 240 fps or more.")
    yield capture
