from fractions import Fraction

import numpy as np
import pytest

from measurements.engine.video import limits, packets
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from tests.measurements.engine.video import clips

STEADY = np.arange(80) / 240


def held(first, last, times=STEADY):
    return times + first * (times > 0) + last * (times == times[-1])


@pytest.mark.parametrize(("first", "last"), [(4000, 0), (0, 4000), (3, 2)])
@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {}), ("a.mov", {"tick": Fraction(1, 600)}), ("a.mkv", {})]
)
def test_a_hold_is_neither_length_nor_missing_frames(tmp_path, name, options, first, last):
    path = clips.write(tmp_path / name, times=held(first, last), **options)
    found = probe(path)
    assert (found.usable, found.frames, found.gaps, found.missing_frames) == (True, 80, (), 0)
    assert found.duration == pytest.approx(80 / 240, abs=1e-3)
    with open_capture(path, game_fps=60) as capture:
        assert capture.times == pytest.approx(STEADY, abs=1e-4)
        assert clips.numbers(capture.frames()) == clips.in_order(80)
        assert clips.numbers(capture.frames(50)) == clips.in_order(80, 50)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_hold_does_not_take_a_capture_near_the_limit_over_it(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_SECONDS", 4.3)
    monkeypatch.setattr(packets, "PACKETS_BETWEEN_CHECKS", 100)
    assert probe(clips.write(tmp_path / name, times=held(1.5, 0, np.arange(1000) / 240))).usable


def test_a_hold_in_a_slowed_file(tmp_path):
    found = probe(clips.write(tmp_path / "a.mp4", times=held(40_000, 0, 8 * STEADY)), capture_fps=240)
    assert (found.usable, found.missing_frames, found.duration) == (
        True,
        0,
        pytest.approx(80 / 240, abs=1e-5),
    )


def test_a_short_gap_at_an_end_is_still_dropped_frames(tmp_path):
    found = probe(clips.write(tmp_path / "a.mp4", times=held(3 / 240, 20 / 240)))
    assert [(gap.after_frame, gap.missing) for gap in found.gaps] == [(0, 3), (78, 20)]
