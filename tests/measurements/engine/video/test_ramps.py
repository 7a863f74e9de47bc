import struct
from fractions import Fraction

import numpy as np
import pytest

from measurements.engine.refusal import Refusal
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from tests.measurements.engine.video import clips


def ramp(ends_fps, ends, middle_fps, middle):
    end = [1 / ends_fps] * ends
    return np.cumsum([0, *end, *[1 / middle_fps] * middle, *end])


@pytest.mark.parametrize("tick", [Fraction(1, 600), Fraction(1, 90000)])
@pytest.mark.parametrize("ends", [16, 70])
@pytest.mark.parametrize("ends_fps", [240, 60])
def test_the_slow_part_gets_the_capture_rate_whether_or_not_it_is_the_longest(tmp_path, ends_fps, ends, tick):
    kept = np.delete(np.arange(2 * ends + 61), ends + 30)
    path = clips.tagged(tmp_path / "clip.mp4", "240", times=ramp(ends_fps, ends, 30, 60)[kept], tick=tick)
    with open_capture(path, game_fps=60) as capture:
        assert capture.rate_source == "tag"
        assert capture.times == pytest.approx(kept / 240, rel=2e-3)
    assert probe(path).missing_frames == 1


def test_with_no_rate_a_slow_part_keeps_its_timestamps_and_probe_asks(tmp_path):
    times = ramp(240, 70, 30, 60)
    path = clips.write(tmp_path / "clip.mp4", times=times)
    with open_capture(path, game_fps=60) as capture:
        assert (capture.rate_source, capture.times) == ("timestamps", pytest.approx(times))
    assert "state the rate" in probe(path).message
    assert "state the rate" not in probe(path, capture_fps=240).message
    with (
        pytest.raises(Refusal, match="stated capture rate"),
        open_capture(path, game_fps=60, capture_fps=120),
    ):
        pass


@pytest.mark.parametrize("slowing", [1, 8])
def test_a_camera_that_halves_its_rate_for_a_while_is_no_ramp(tmp_path, slowing):
    times = ramp(240, 70, 120, 60)
    path = clips.tagged(tmp_path / "clip.mp4", "240", times=times * slowing)
    with open_capture(path, game_fps=60) as capture:
        assert capture.times == pytest.approx(times)


def test_an_edit_list_that_slows_the_middle_shows_each_frame_once(tmp_path):
    path = clips.write(tmp_path / "clip.mov", 120, tick=Fraction(1, 2400))
    data = bytearray(path.read_bytes())
    place = data.rindex(b"elst")
    (first,) = struct.unpack_from(">i", data, place + 16)
    edits = [(100, first, 0x10000), (2400, first + 240, 0x2000), (100, first + 960, 0x10000)]
    for parent in (b"moov", b"trak", b"edts", b"elst"):
        at = data.rindex(parent) - 4
        struct.pack_into(">I", data, at, struct.unpack_from(">I", data, at)[0] + 24)
    data[place + 8 : place + 24] = struct.pack(">I", 3) + b"".join(struct.pack(">IiI", *e) for e in edits)
    path.write_bytes(data)
    with open_capture(path, game_fps=60) as capture:
        assert np.array_equal(capture.times, np.arange(120) / 240)
        assert clips.numbers(capture.frames()) == clips.in_order(120)
        assert clips.numbers(capture.frames(100)) == clips.in_order(120, 100)
