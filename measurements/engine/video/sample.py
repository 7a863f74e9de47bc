"""A tiny video that is known to be sound, for telling a broken reader from a broken file."""

import io

import av
import numpy as np

FRAMES, SIDE = 3, 32


def sound_video() -> io.BytesIO:
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        track = container.add_stream("mpeg4", rate=240, width=SIDE, height=SIDE)
        assert isinstance(track, av.VideoStream)
        for number in range(FRAMES):
            picture = av.VideoFrame.from_ndarray(np.zeros((SIDE, SIDE, 3), np.uint8), "rgb24")
            picture.pts = number
            container.mux(track.encode(picture))
        container.mux(track.encode(None))
    return file
