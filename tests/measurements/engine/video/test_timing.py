from fractions import Fraction

import numpy as np
import pytest

from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.report import Gap
from measurements.engine.video.timing import read_timing
from tests.measurements.engine.video import clips

RATES = [240, 240000 / 1001, 240.37, 250, 300, 480]
TICKS = [(600,), (1000,), (90000,), (600, 19200), (600, 90000), (1000, 16000), (1000, 90000)]


def timing_of(times, *timescales):
    """Rounds to each timescale in turn, as copying between containers does."""
    for timescale in timescales:
        stamps = np.round(times * timescale).astype(np.int64)
        times = stamps / timescale
    return read_timing(stamps, 1 / timescales[-1])


@pytest.mark.parametrize("timescales", TICKS)
@pytest.mark.parametrize("fps", RATES)
def test_rounding_is_neither_jitter_nor_gaps(fps, timescales):
    times = np.arange(5000) / fps
    timing = timing_of(times + 0.0123, *timescales)
    assert not timing.missing.any()
    assert np.abs(timing.times - times).max() < 1e-4
    assert np.ptp(np.diff(timing.times)) < 1e-12


@pytest.mark.parametrize("timescales", [*TICKS, (600, 1000)])
@pytest.mark.parametrize("fps", [240, 240000 / 1001])
def test_dropped_frames_keep_their_place_through_rounding(fps, timescales):
    kept = np.delete(np.arange(5000), [1, 700, 702, 1500, 1501, 1502, *range(3000, 3400), 4998])
    timing = timing_of(kept / fps, *timescales)
    assert np.array_equal(timing.missing, np.diff(kept) - 1)
    assert np.abs(timing.times - kept / fps).max() < 1e-4


def test_where_a_tick_is_a_frame_one_drop_is_not_taken_for_rounding():
    kept = np.delete(np.arange(1000), 500)
    timing = timing_of(kept / 240, 240)
    assert timing.times == pytest.approx(kept / 240)
    assert timing.missing.sum() == 1


def test_real_jitter_is_kept():
    times = np.arange(2000) / 240 + np.random.default_rng(1).uniform(-4e-4, 4e-4, 2000)
    timing = timing_of(times, 90000)
    assert np.abs(timing.times - (times - times[0])).max() < 2e-5
    assert 1 / timing.period == pytest.approx(240, abs=0.1)
    assert not timing.missing.any()


@pytest.mark.parametrize("timescale", [600, 1000, 90000])
def test_a_slower_stretch_is_kept_and_does_not_move_the_rate(timescale):
    times = np.cumsum([0, *[1 / 240] * 1500, *[1 / 200] * 600, *[1 / 240] * 1500])
    timing = timing_of(times, timescale)
    assert np.abs(timing.times - times).max() <= 1 / timescale
    assert 1 / timing.period == pytest.approx(240, abs=0.2)
    assert np.diff(timing.times)[:800] == pytest.approx(1 / 240, abs=2e-5)


def test_a_pause_that_is_no_whole_number_of_frames_is_kept():
    times = np.arange(1000) / 240 + np.where(np.arange(1000) >= 400, 10.5 / 240, 0)
    timing = timing_of(times, 1000)
    assert np.abs(timing.times - times).max() < 2e-4
    assert np.flatnonzero(timing.missing).tolist() == [399]


def test_a_repeated_stamp_goes_between_its_neighbours():
    stamps = np.arange(100) * 375
    stamps[[40, 99]] = stamps[[39, 98]]
    assert read_timing(stamps, 1 / 90000).times == pytest.approx(np.arange(100) / 240)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("clip.mp4", {}),
        ("clip.mov", {"tick": Fraction(1, 600)}),
        ("clip.mkv", {}),
        ("clip.mts", {}),
        ("clip.avi", {"tick": Fraction(1, 240), "codec": "mjpeg", "pix_fmt": "yuvj420p"}),
    ],
)
def test_a_file_with_dropped_frames(tmp_path, name, options):
    kept = np.delete(np.arange(100), [20, 50, 51, 52])
    path = clips.write(tmp_path / name, times=kept / 240, **options)
    with open_capture(path, game_fps=60) as capture:
        assert np.array_equal(capture.times, kept / 240)
        assert clips.numbers(capture.frames(49)) == clips.in_order(96, 49)
    found = probe(path)
    assert found.gaps == (Gap(19, round(19 / 240, 6), 1), Gap(48, round(49 / 240, 6), 3))
    assert (found.usable, found.frames, found.missing_frames) == (True, 96, 4)
    assert "4 frames are missing" in found.message
