"""Stills have the colours that a player shows, whatever the file says of its matrix."""

import io

import av
import numpy as np
import pytest
from PIL import Image

from measurements.engine.video.capture import open_capture
from measurements.engine.video.stills import read_still
from tests.measurements.engine.video import clips

GREEN = np.array([40, 200, 60])
WEIGHTS = {"601": (0.299, 0.114), "709": (0.2126, 0.0722), "2020": (0.2627, 0.0593)}  # of red and blue


def green_video(path, size, standard, **tags):
    red, blue = WEIGHTS[standard]
    r, g, b = GREEN / 255
    y = red * r + (1 - red - blue) * g + blue * b
    levels = np.round([16 + 219 * y, 128 + 112 * (b - y) / (1 - blue), 128 + 112 * (r - y) / (1 - red)])
    planes = np.ones((3, size[1], size[0]), np.uint8) * levels.astype(np.uint8)[:, None, None]
    with av.open(str(path), "w") as container:
        track = clips.add_track(container, size=size, pix_fmt="yuv444p")
        for name, value in tags.items():
            setattr(track.codec_context, name, value)
        for number in range(3):
            picture = av.VideoFrame.from_ndarray(planes, "yuv444p")
            picture.pts = number
            container.mux(track.encode(picture))
        container.mux(track.encode(None))
    return path


def colour_of(path):
    return np.asarray(Image.open(io.BytesIO(read_still(path, 1, max_width=64)))).mean(axis=(0, 1))


@pytest.mark.parametrize(
    ("size", "standard", "tags"),
    [
        ((1280, 720), "709", {}),
        ((720, 1280), "709", {}),
        ((720, 576), "601", {}),
        ((480, 640), "601", {}),
        ((1280, 720), "601", {"colorspace": 6}),
        ((128, 64), "709", {"colorspace": 1}),
        ((128, 64), "2020", {"colorspace": 9}),
        ((128, 64), "2020", {"colorspace": 10}),
    ],
)
def test_the_matrix_is_the_tagged_one_or_else_follows_the_size(tmp_path, size, standard, tags):
    assert np.abs(colour_of(green_video(tmp_path / "a.mp4", size, standard, **tags)) - GREEN).max() < 4


@pytest.mark.parametrize(
    ("tag", "values"),
    [
        ("colorspace", [1, 2, *range(4, 15)]),
        ("color_primaries", [1, 2, *range(4, 13), 22]),
        ("color_trc", [1, 2, *range(4, 19)]),
    ],
)
def test_no_tag_stops_a_still_or_a_measurement(tmp_path, tag, values):
    for value in values:
        path = green_video(tmp_path / f"{value}.mp4", (128, 64), "601", **{tag: value})
        assert colour_of(path).argmax() == 1, value
        with open_capture(path, game_fps=60) as capture:
            assert len(list(capture.frames())) == 3
