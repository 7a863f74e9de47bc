"""Writes the planned frames as an H.264 file."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

import av
import cv2
import numpy as np

from measurements.simulator.options import Camera
from measurements.simulator.rig import Pixels
from measurements.simulator.timestamps import PLAYBACK_FPS, TICKS, SavedFrame


def save(path: Path, camera: Camera, frames: Sequence[SavedFrame], expose: Callable[[float], Pixels]) -> None:
    tagged = camera.saving == "slowed_tagged"
    rate = Fraction(camera.fps if camera.saving == "real_time" else PLAYBACK_FPS).limit_denominator(1001)
    with av.open(str(path), "w", options={"movflags": "use_metadata_tags"} if tagged else {}) as container:
        if tagged:
            container.metadata["com.android.capture.fps"] = f"{camera.fps:.6f}"
        options = {"preset": "ultrafast", "crf": str(camera.crf), "g": "240"}
        stream = container.add_stream("libx264", rate, options)
        assert isinstance(stream, av.VideoStream)
        stream.codec_context.width, stream.codec_context.height = camera.size
        stream.codec_context.pix_fmt = "yuv420p"
        stream.time_base = stream.codec_context.time_base = Fraction(1, TICKS)
        stream.codec_context.thread_count = 1  # the same bytes on any machine
        if camera.turn:
            stream.set_display_rotation(camera.turn)
        for frame, planes in zip(frames, _pictures(frames, expose), strict=True):
            picture = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
            picture.pts, picture.time_base = frame.timestamp, Fraction(1, TICKS)
            container.mux(stream.encode(picture))
        container.mux(stream.encode(None))


def _pictures(frames: Sequence[SavedFrame], expose: Callable[[float], Pixels]) -> Iterator[Pixels]:
    taken = lru_cache(maxsize=2)(expose)  # a picture that is used again has the same noise
    for frame in frames:
        if frame.between is None:
            yield taken(frame.time)
        else:
            before, after = frame.between
            share = (frame.time - before) / (after - before)
            yield np.asarray(cv2.addWeighted(taken(before), 1 - share, taken(after), share, 0), np.uint8)
