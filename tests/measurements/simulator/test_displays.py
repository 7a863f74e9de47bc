"""Each kind of display shows the game when the truth says that it does."""

import numpy as np
import pytest

from measurements.simulator.options import Camera
from tests.measurements.simulator.pictures import on_screen, progress, watch, within

FAST = {"fps": 960, "exposure_ms": 1, "size": (160, 120)}  # fine enough to time a refresh


def beat_hz(levels, fps):
    spectrum = np.abs(np.fft.rfft(levels - levels.mean(), 16 * len(levels)))
    return np.fft.rfftfreq(16 * len(levels), 1 / fps)[spectrum.argmax()]


def above_the_character(pictures, filmed):
    x, y, width, height = filmed.setup.character.box
    return within(pictures, (x, y - 4, width, height + 5))


@pytest.mark.parametrize(
    ("options", "hz", "lit"),
    [
        ({"display": "crt"}, 60, 0.24),
        ({"display": "bfi"}, 60, 0.43),
        ({"display": "bfi", "refresh_hz": 120}, 120, 0.46),
        ({"pwm_duty": 0.3, "backlight_hz": 110}, 110, 0.36),
    ],
)
def test_the_screen_goes_dark_at_its_beat_and_is_marked_in_the_light(options, hz, lit):
    pictures, filmed = watch(**FAST, **options)
    sky = pictures[:, *on_screen(filmed, 0.7, 0.3)]
    assert beat_hz(sky, 960) == pytest.approx(hz, abs=1)
    assert sky.min() < 0.1 * sky.max()
    assert np.mean(sky > sky.max() / 2) == pytest.approx(lit, abs=0.06)
    character = within(pictures, filmed.setup.character.box).mean(axis=(1, 2))
    assert character[filmed.setup.character.frame] > 0.8 * character.max()


@pytest.mark.parametrize("display", ["crt", "bfi"])
def test_a_flash_shows_one_game_frame_and_the_rise_comes_with_its_own(display):
    pictures, filmed = watch(**FAST, display=display)
    area, rise = above_the_character(pictures, filmed), filmed.trials[0].rise
    light = area.mean(axis=(1, 2))
    assert light[rise - 3] < 0.2 * light[rise + 1]
    shapes = area / light[:, None, None].clip(1)
    earlier, before, risen = (shapes[rise + 2 + 16 * refreshes] for refreshes in (-2, -1, 0))
    assert np.abs(before - earlier).mean() < np.abs(risen - before).mean() / 4


@pytest.mark.parametrize(
    ("scan", "way"), [("down", (1, 0)), ("up", (-1, 0)), ("right", (0, 1)), ("left", (0, -1))]
)
def test_painting_goes_the_way_that_is_asked(scan, way):
    pictures, filmed = watch(**FAST, display="bfi", scan=scan, rolling_shutter_ms=0, perspective=0)
    wave = np.exp(2j * np.pi * filmed.game_fps * np.array(filmed.times))
    first, lower, further = (
        (levels - levels.mean()) @ wave
        for levels in (pictures[:, *on_screen(filmed, *at)] for at in ((0.6, 0.1), (0.6, 0.4), (0.9, 0.1)))
    )
    refreshes = np.angle([lower / first, further / first]) / (2 * np.pi)
    assert refreshes == pytest.approx(0.3 * 0.92 * np.array(way), abs=0.04)


@pytest.mark.parametrize(
    "options", [{"scan": "right"}, {"refresh_hz": 144}, {"refresh_hz": 165}, {"variable_refresh_ms": 8}]
)
def test_every_step_of_the_rise_is_half_shown_at_its_true_frame(options):
    pictures, filmed = watch(**FAST, pixel_ms=2, **options)
    x, y, width, height = filmed.setup.character.box
    area = within(pictures, (x, y - 20, width, height + 21))
    rising = [position.frame for position in filmed.positions if position.state.pose == "rise"][:6]
    assert len(rising) == 6
    for frame in rising:
        shown = progress(area, frame - 4, frame + 4)
        assert shown[frame - 1] < 0.55 and shown[frame] > 0.45


@pytest.mark.parametrize(("hz", "holds"), [(120, {2}), (144, {2, 3}), (165, {2, 3})])
def test_a_fast_display_holds_each_frame_for_whole_refreshes(hz, holds):
    _, filmed = watch(refresh_hz=hz, drift_ppm=0, size=(160, 120))
    steps = np.diff([position.time for position in filmed.positions[:13]]) * hz
    assert set(steps.round(6)) == holds
    assert filmed.figures["input_to_rise"] == 3


def test_variable_refresh_keeps_no_beat_and_can_leave_no_one_response():
    _, filmed = watch(variable_refresh_ms=14, size=(160, 120))
    steps_ms = 1000 * np.diff([position.time for position in filmed.positions[:16]])
    assert np.ptp(steps_ms) > 6 and len(set(steps_ms.round(3))) == 15
    assert "input_to_rise" not in filmed.figures and filmed.figures["air_time"] == 20


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"display": "oled"}, "display must be one of"),
        ({"display": "crt", "variable_refresh_ms": 3}, "flashes"),
    ],
)
def test_a_display_that_cannot_be(options, words):
    with pytest.raises(ValueError, match=words):
        Camera(**options)
