"""A video's frames with their true times."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO
from weakref import WeakSet

import numpy as np
from av.video.format import VideoFormat
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from measurements.engine.video.decode import decode
from measurements.engine.video.rate import check_rate
from measurements.engine.video.source import VideoBytes, open_source
from measurements.engine.video.survey import Survey, survey

Plane = NDArray[Any]


@dataclass(frozen=True)
class Frame:
    """`planes` are Y, U and V as stored, before any crop. They are the decoder's own memory: do not write."""

    index: int
    time: float
    planes: tuple[Plane, Plane, Plane]
    peak: int


class Capture:
    def __init__(self, source: VideoBytes, video: Survey) -> None:
        self._source = source
        self._video = video
        self._passes: WeakSet[Generator[Frame, None, None]] = WeakSet()
        self.width, self.height = video.geometry.shown
        self.to_stored = video.geometry.to_stored()
        self.fps = video.rate.fps
        self.rate_source = video.rate.source
        self.container_fps = video.rate.container_fps
        self.times = video.times
        self.cut_short = video.table.ends_early  # final once `frames` has run out

    def frames(self, start: int = 0) -> Generator[Frame, None, None]:
        """Frames from `start` on. Damaged ones are left out, and the rest keep their indices and times."""
        frames = self._frames(max(start, 0))
        self._passes.add(frames)
        return frames

    def close(self) -> None:
        for frames in list(self._passes):
            if not frames.gi_running:  # type: ignore[attr-defined]
                frames.close()

    def _frames(self, start: int) -> Generator[Frame, None, None]:
        index = start - 1
        with closing(decode(self._source, self._video, start)) as pictures:
            for index, picture in pictures:
                yield Frame(index, float(self.times[index]), *_planes(picture))
        if index < len(self.times) - 1:
            self.cut_short = True


@contextmanager
def open_capture(
    source: Path | BinaryIO, *, game_fps: float, capture_fps: float | None = None
) -> Iterator[Capture]:
    """Raises Refusal if the video is unreadable, too large or filmed too slowly."""
    with open_source(source) as opened:
        video = survey(opened, capture_fps)
        check_rate(video.rate, game_fps)
        with closing(Capture(opened, video)) as capture:
            yield capture


def _planes(picture: VideoFrame) -> tuple[tuple[Plane, Plane, Plane], int]:
    name, bits = _planar_format(picture.format.name)
    if name != picture.format.name:
        picture = picture.reformat(format=name)
    planes = picture.planes
    if planes[0].line_size < 0:  # stored bottom row first; any conversion gives a copy the right way up
        return _planes(picture.reformat(format="yuv422p" if name == "yuv444p" else "yuv444p"))
    kind, step = (np.uint8, 1) if bits == 8 else (np.uint16, 2)
    y, u, v = (
        np.ndarray(
            (plane.height, plane.width), kind, memoryview(plane).toreadonly(), 0, (plane.line_size, step)
        )
        for plane in planes[:3]
    )
    return (y, u, v), 2**bits - 1


@cache
def _planar_format(name: str) -> tuple[str, int]:
    """The pixel format to hand on, which is `name` itself for nearly all video, and its depth."""
    layout = VideoFormat(name)
    bits = layout.components[0].bits
    if name.startswith("yuv") and layout.is_planar and not layout.is_big_endian and "msb" not in name:
        return name, bits
    return ("yuv444p16le", 16) if bits > 8 else ("yuv444p", 8)
