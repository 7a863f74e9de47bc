"""The phone, its lens and its exposure do what their options say, and the truth follows them."""

import cv2
import numpy as np
import pytest

from tests.measurements.simulator.pictures import on_screen, progress, watch, within

MOVES = {"handheld_px": 5, "fill": 0.85}


def corner_errors(pictures, filmed, steady, steady_filmed, frames):
    """How far the screen's corners are from the truth's, by following them from a steady picture."""
    start = np.array(steady_filmed.corners[0], np.float32) - 0.5
    for frame in frames:
        told = np.array(filmed.corners[frame], np.float32) - 0.5
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            steady[0].astype(np.uint8),
            pictures[frame].astype(np.uint8),
            start,
            told + 1,
            winSize=(9, 9),
            maxLevel=0,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        yield np.abs(found - told).max()


@pytest.mark.parametrize(
    "options", [{"handheld_px": 5}, {"knock": (0.2, 7)}, {"barrel": 0.15}, {"barrel": 0.1, "handheld_px": 5}]
)
def test_the_screen_is_where_the_truth_says(options):
    pictures, filmed = watch(fill=0.85, **options)
    steady, steady_filmed = watch(fill=0.85)
    assert np.abs(np.subtract(filmed.corners, steady_filmed.corners)).max() > 3
    assert max(corner_errors(pictures, filmed, steady, steady_filmed, range(0, len(pictures), 40))) < 0.7
    marked = filmed.corners[filmed.setup.character.frame]
    assert np.abs(np.subtract(filmed.setup.screen, marked)).max() < 1.5


def test_the_character_is_where_the_truth_says():
    pictures, filmed = watch("rgb24", barrel=0.1, **MOVES)
    steady, steady_filmed = watch("rgb24", fill=0.85)

    def fur_from(picture, point):
        rows, columns = np.nonzero((picture[..., 0] > 190) & (picture[..., 2] < 90) & (picture[..., 1] < 150))
        return np.array([columns.mean(), rows.mean()]) - point

    apex = next(n for n, position in enumerate(filmed.positions) if position.state.y == 30) + 1
    moved, still = filmed.positions[apex], steady_filmed.positions[apex]
    assert np.hypot(*np.subtract(moved.seen, moved.centre)) > 1.5
    expected = fur_from(steady[still.frame], still.seen)
    assert fur_from(pictures[moved.frame], moved.seen) == pytest.approx(expected, abs=0.7)


def test_a_hand_rolls_and_zooms_the_picture():
    corners = np.array(watch(**MOVES)[1].corners)
    top = corners[:, 1] - corners[:, 0]
    assert np.ptp(np.degrees(np.arctan2(top[:, 1], top[:, 0]))) > 0.2
    assert 0.003 < np.ptp(np.hypot(*top.T)) / np.hypot(*top[0]) < 0.04


def test_a_knock_rings_and_stays():
    _, filmed = watch(fill=0.85, knock=(0.2, 7))
    middles = np.mean(filmed.corners, axis=1)
    moved = np.hypot(*(middles - middles[0]).T)
    assert moved[:46].max() < 1e-6 and moved.max() > 9
    assert moved[-40:] == pytest.approx(7, abs=0.5)


def test_the_play_waits_until_the_phone_is_put_down():
    pictures, filmed = watch(put_down_s=0.5)
    corners = np.array(filmed.corners)
    assert np.abs(corners[0] - corners[-1]).max() > 20
    assert np.abs(pictures[0] - pictures[125]).mean() > 15
    assert np.ptp(corners[121:], axis=0).max() < 1e-6 and filmed.setup.character.frame > 121


@pytest.mark.parametrize(("turn", "later"), [(0, (1, 0)), (90, (0, 1)), (180, (-1, 0)), (270, (0, -1))])
def test_the_shutter_rolls_along_the_stored_rows(turn, later):
    """A backlight's pulse is seen in an earlier picture by the pixels that are read later."""
    pictures, filmed = watch(turn=turn, pwm_duty=0.5, backlight_hz=23, rolling_shutter_ms=4)
    assert pictures.shape[1:] == ((240, 180) if turn % 180 else (180, 240))
    wave = np.exp(-2j * np.pi * 23 * np.array(filmed.times))
    phases = {}
    for place in ((0.9, 0.1), (0.9, 0.9), (0.1, 0.1)):
        levels = pictures[:, *on_screen(filmed, *place)]
        phases[place] = (levels - levels.mean()) @ wave
    down, across = phases[0.9, 0.9] / phases[0.9, 0.1], phases[0.9, 0.1] / phases[0.1, 0.1]
    lags_ms = np.angle([down, across]) / (2 * np.pi * 23) * 1000
    assert tuple(np.sign(lags_ms) * (np.abs(lags_ms) > 0.7)) == later


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_the_rise_is_true_any_way_up(turn):
    pictures, filmed = watch(turn=turn, fps=960, rolling_shutter_ms=4, exposure_ms=1, size=(160, 120))
    x, y, width, height = filmed.setup.character.box
    trial = filmed.trials[0]
    shown = progress(within(pictures, (x, y - 4, width, height + 5)), trial.input, trial.rise + 11)
    assert shown[trial.rise - 1] < 0.55 and shown[trial.rise] > 0.45


def test_exposure_and_white_balance_hunt():
    desk = np.s_[:, 172:178, 4:16]
    bright = watch("rgb24", hunt_stops=1)[0][desk].mean(axis=(1, 2))
    tinted = watch("rgb24", hunt_colour=0.15)[0][desk].mean(axis=(1, 2))
    assert 1.2 < bright[:, 1].max() / bright[:, 1].min() < 2 ** (2 / 2.2)
    assert np.ptp(bright[:, 0] / bright[:, 2]) < 0.15 < np.ptp(tinted[:, 0] / tinted[:, 2])
    assert np.ptp(tinted[:, 1]) < 4


def test_glare_lies_over_the_character_even_when_the_screen_is_dark():
    pictures, filmed = watch(glare=0.4, display="bfi")
    darkest = pictures.min(axis=0)
    assert within(darkest, filmed.setup.character.box).mean() > 60 > darkest[on_screen(filmed, 0.9, 0.5)]


def test_an_overexposed_screen_clips_and_blooms():
    (blown, filmed), (plain, _) = watch(overexposure=1.8), watch()
    row, column = on_screen(filmed, 0.5, 0)
    assert (blown[0] > 250).mean() > 0.1 > 4 * (plain[0] > 250).mean()
    assert blown[0, row - 2, column] > plain[0, row - 2, column] + 15
    assert np.abs(blown[0, 150:] - plain[0, 150:]).mean() < 1


def test_blur_softens_everything():
    sharp, soft = (cv2.Laplacian(watch(blur_px=px)[0][0], -1).std() for px in (0.0, 1.5))
    assert soft < sharp / 3
