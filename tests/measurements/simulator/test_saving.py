"""Files whose timestamps mislead, and the true times behind them."""

import numpy as np
import pytest

from tests.clips import clip
from tests.measurements.simulator.pictures import timestamps, watch

TINY = {"trials": 1, "size": (96, 72)}


def steps(**options):
    """Between frames, in 240ths of a second: as stamped, and in truth."""
    path, filmed = clip(**TINY, **options)
    return 240 * np.diff(timestamps(path)), np.rint(240 * np.diff(filmed.times)), filmed


def test_a_false_gap_loses_nothing():
    stamped, true, filmed = steps(false_gaps=((90, 0.05),))
    assert np.flatnonzero(stamped > 1.01).tolist() == [89] and stamped[89] == pytest.approx(13)
    assert set(true) == {1} and filmed.trials == clip(**TINY)[1].trials


def test_restamping_hides_a_loss():
    stamped, true, filmed = steps(dropped=((30, 4),), restamped=True)
    assert stamped == pytest.approx(1)
    assert np.flatnonzero(true > 1).tolist() == [29] and true[29] == 5
    assert filmed.trials[0].rise == clip(**TINY)[1].trials[0].rise - 4


@pytest.mark.parametrize("saving", ["eased", "eased_timestamps"])
def test_an_export_eases_into_slow_motion_and_out(saving):
    stamped, true, filmed = steps(saving=saving)
    assert stamped == pytest.approx(8) if saving == "eased" else set(true) == {1}
    speeds = 8 * true / stamped
    assert speeds[:10] == pytest.approx(8) and speeds[-10:] == pytest.approx(8)
    assert speeds[filmed.setup.character.frame : filmed.trials[0].landing] == pytest.approx(1)
    assert set(np.rint(speeds)) == set(range(1, 9)) and np.abs(np.diff(speeds)).max() < 2.01


def test_padding_repeats_the_sway_too():
    pictures, filmed = watch(repeat=2, handheld_px=8, noise=1.5, crf=1)
    changes = np.abs(np.diff(pictures[:60], axis=0)).mean(axis=(1, 2))
    assert changes[0::2].max() < changes[1::2].min() / 2
    assert filmed.corners[10] == filmed.corners[11] != filmed.corners[12]


def test_a_blended_frame_is_the_mean_of_its_neighbours():
    pictures, filmed = watch(repeat=2, padding="blend", noise=6, crf=1)
    from_mean = np.abs(pictures[1:-1] - (pictures[:-2] + pictures[2:]) / 2).mean(axis=(1, 2))
    assert from_mean[0::2].max() < from_mean[1::2].min() / 3
    assert np.diff(filmed.times) == pytest.approx(1 / 240)
