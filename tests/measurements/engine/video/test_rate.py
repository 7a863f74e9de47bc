import numpy as np
import pytest

from measurements.engine.refusal import Refusal
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from tests.measurements.engine.video import clips


def clip(tmp_path, fps, tag=None, name="clip.mp4"):
    path = tmp_path / name
    return clips.write(path, 40, fps=fps) if tag is None else clips.tagged(path, tag, count=40, fps=fps)


@pytest.mark.parametrize(
    ("fps", "tag", "stated", "expected"),
    [
        (30, "240.000000", None, (240, "tag")),
        (30000 / 1001, "240.000000", None, (240, "tag")),
        (30, None, 240, (240, "stated")),
        (60, None, 960, (960, "stated")),
        (30, "120", 240, (240, "stated")),
        (240, "960", None, (960, "tag")),
        (240, "240.000000", None, (240, "timestamps")),
        (240, "junk", None, (240, "timestamps")),
        (240, "nan", None, (240, "timestamps")),
        (240, "0", None, (240, "timestamps")),
        (240, "120", 240, (240, "timestamps")),
        (240000 / 1001, "240", 240, (239.76024, "timestamps")),
        (237, "240", None, (237, "timestamps")),
        (236, None, None, (236, "timestamps")),
    ],
)
def test_where_the_rate_comes_from(tmp_path, fps, tag, stated, expected):
    with open_capture(clip(tmp_path, fps, tag), game_fps=60, capture_fps=stated) as capture:
        assert (capture.fps, capture.rate_source) == expected
        assert np.array_equal(capture.times, np.arange(40) / expected[0])


def test_the_tag_survives_a_copy_into_matroska(tmp_path):
    found = probe(clip(tmp_path, 30, "240", "clip.mkv"))
    assert (found.capture_fps, found.rate_source, found.container_fps) == (240, "tag", 30)


@pytest.mark.parametrize(
    ("fps", "tag", "stated", "game_fps", "asks", "words"),
    [
        (30, None, None, 60, True, "Is it slow motion? Then state the rate"),
        (60, None, None, 60, True, "plays at 60 fps"),
        (120, None, None, 30, True, "needs 240 fps or more"),
        (235, None, None, 60, False, "filmed at 235 fps"),
        (30, "120", None, 60, False, "By its tag, this video was filmed at 120 fps"),
        (30, "30", None, 60, False, "filmed at 30 fps"),
        (30, None, 120, 60, False, "By the stated rate"),
        (240, None, None, 120, False, "480 fps or more (four times the game's 120)"),
        (240, None, 120, 60, False, "stated capture rate is 120 fps, but the frames are timed at 240"),
        (240, "2", None, 60, False, "tag says 2 fps"),
        (200, "240", None, 60, False, "timed at 200 fps"),
    ],
)
def test_too_slow_or_contradicted(tmp_path, fps, tag, stated, game_fps, asks, words):
    path = clip(tmp_path, fps, tag)
    with pytest.raises(Refusal) as refused, open_capture(path, game_fps=game_fps, capture_fps=stated):
        pass
    assert refused.value.cause == "capture_rate"
    assert words in refused.value.message
    found = probe(path, game_fps=game_fps, capture_fps=stated)
    assert (found.usable, found.cause, found.needs_rate) == (False, "capture_rate", asks)
    assert (found.message, found.frames) == (refused.value.message, 40)


@pytest.mark.parametrize("stated", [0, -240, float("nan"), float("inf")])
def test_a_stated_rate_that_is_no_rate(clean, stated):
    with pytest.raises(Refusal, match="capture_fps") as refused:
        probe(clean, capture_fps=stated)
    assert refused.value.cause == "bad_setup"


def test_gaps_in_a_slowed_file_shrink_with_it(tmp_path):
    kept = np.delete(np.arange(60), [10, 11])
    with open_capture(clips.tagged(tmp_path / "clip.mp4", "240", times=kept / 30), game_fps=60) as capture:
        assert np.array_equal(capture.times, kept / 240)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_tags_that_are_not_utf8_are_no_obstacle(tmp_path, name):
    def label(track):
        track.metadata["handler_name"] = "Camera@@@@"

    tags = {"com.android.capture.fps": "240", "title": "Film@@@@", "name@@@@": "value"}
    muxer = {"movflags": "use_metadata_tags"} if name == "a.mp4" else {}
    path = clips.write(tmp_path / name, 12, fps=30, tags=tags, muxer=muxer, prepare=label)
    assert path.read_bytes().count(b"@@@@") >= 3
    path.write_bytes(path.read_bytes().replace(b"@@@@", b"\xe9\xff\xc0\x80"))
    with open_capture(path, game_fps=60) as capture:
        assert (capture.fps, clips.numbers(capture.frames())) == (240, clips.in_order(12))
