"""Reads the simulator's films back, as a player shows them."""

import av
import numpy as np

from tests.clips import clip

SMALL = {"size": (240, 180), "noise": 0, "crf": 10, "animated": False}


def watch(format="gray", **options):
    """The pictures and the truth of a small, clean film of one jump."""
    path, filmed = clip(**{"trials": 1, **SMALL, **options})
    with av.open(str(path)) as container:
        frames = container.decode(video=0)
        pictures = [np.rot90(frame.to_ndarray(format=format), frame.rotation // 90) for frame in frames]
    return np.array(pictures, np.float32), filmed


def within(pictures, box):
    x, y, width, height = (round(value) for value in box)
    return pictures[..., y : y + height, x : x + width]


def on_screen(filmed, across, down, frame=0):
    """The row and column of a point, given as shares of the screen."""
    top_left, top_right, bottom_right, bottom_left = np.array(filmed.corners[frame])
    top, bottom = (
        top_left + across * (top_right - top_left),
        bottom_left + across * (bottom_right - bottom_left),
    )
    x, y = top + down * (bottom - top)
    return int(y), int(x)


def timestamps(path):
    with av.open(str(path)) as container:
        return [frame.time for frame in container.decode(video=0)]


def progress(pictures, before, after):
    """How far each picture is from pictures[before] (0) towards pictures[after] (1)."""
    change = pictures[after] - pictures[before]
    return ((pictures - pictures[before]) * change).sum(axis=(1, 2)) / (change**2).sum()
