"""Which moments end up in the file, under which timestamps, and the writing of it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av

from measurements.simulator.options import Camera
from measurements.simulator.rig import Pixels

PLAYBACK_FPS = 30  # of slowed files
TICKS = 240_000  # a second; 240, 239.76, 480 and 30 fps all fall on whole ticks


@dataclass(frozen=True)
class Shot:
    time: float  # when it was really taken
    timestamp: int


def plan_shots(camera: Camera, duration: float, slow: tuple[float, float]) -> list[Shot]:
    """A ramped file keeps every picture only between the times in `slow`."""
    chance = random.Random(f"shots {camera.seed}")
    start = chance.random() / camera.fps
    rate = camera.fps if camera.saving == "real_time" else PLAYBACK_FPS
    stride = max(1, round(camera.fps / PLAYBACK_FPS))
    shots = []
    slot = 0
    for index in range(int(duration * camera.fps)):
        time = start + (index - index % camera.repeat) / camera.fps
        if camera.saving == "ramped" and index % stride and not slow[0] <= time <= slow[1]:
            continue
        lost = any(first <= slot < first + count for first, count in camera.dropped)
        if not (chance.random() < camera.drop_rate or lost) or slot == 0:
            shots.append(Shot(time, round(slot * TICKS / rate)))
        slot += 1
    return shots


def save(path: Path, camera: Camera, shots: Sequence[Shot], expose: Callable[[float], Pixels]) -> None:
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
        taken, planes = shots[0].time, expose(shots[0].time)
        for shot in shots:
            if shot.time != taken:
                taken, planes = shot.time, expose(shot.time)
            frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
            frame.pts, frame.time_base = shot.timestamp, Fraction(1, TICKS)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
