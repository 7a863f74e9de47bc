"""The capture with what the engine saw drawn on it, as a video that plays slowly."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import av
import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.refusal import Refusal
from measurements.engine.video.probe import probe
from measurements.engine.video.stills import read_stills
from measurements.inspection.painter import FramePainter

PLAYED_FPS = 30
_LONGER_SIDE_PX, _LEAST_WIDTH_PX = 1280, 640


def write_video(
    video: Path,
    path: Path,
    painter: FramePainter,
    span: range | None,
    progress: Callable[[float], None] | None = None,
) -> None:
    """An MP4 with one frame for each capture frame. Raises Refusal if the video has no pictures to give."""
    found = probe(video)
    if found.cause == "too_large":
        raise Refusal(found.cause, found.message)
    span = range(found.frames)[span.start : span.stop] if span else range(found.frames)
    if not span:
        raise Refusal("bad_setup", f"This video has frames 0 to {found.frames - 1}.")
    scale = max(min(_LONGER_SIDE_PX / max(found.width, found.height), 1), _LEAST_WIDTH_PX / found.width)
    scale = min(scale, 2 * _LONGER_SIDE_PX / found.height)
    width, height = (max(2 * round(side * scale / 2), 2) for side in (found.width, found.height))
    # An open file, since FFmpeg would take a name with a colon in it for an address.
    with path.open("wb") as file, av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", PLAYED_FPS, {"preset": "veryfast", "crf": "21"})
        assert isinstance(stream, av.VideoStream)
        stream.codec_context.width, stream.codec_context.height = width, height + painter.PANEL_PX
        stream.codec_context.pix_fmt = "yuv420p"
        for number, (frame, picture) in enumerate(_pictures(video, span, width, height)):
            drawn = av.VideoFrame.from_ndarray(painter.paint(picture, frame, width / found.width), "bgr24")
            drawn.pts = number
            container.mux(stream.encode(drawn))
            if progress:
                progress(number / len(span))
        container.mux(stream.encode(None))


def _pictures(video: Path, span: range, width: int, height: int) -> Iterator[tuple[int, Array]]:
    """A damaged frame is black, so that the rest keep their places."""
    following = span.start
    with suppress(Refusal):
        for frame, jpeg in read_stills(video, span, max_width=width):
            yield from ((lost, np.zeros((height, width, 3), np.uint8)) for lost in range(following, frame))
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            assert picture is not None
            yield frame, cv2.resize(picture, (width, height))
            following = frame + 1
    yield from ((lost, np.zeros((height, width, 3), np.uint8)) for lost in range(following, span.stop))
