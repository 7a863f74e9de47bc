"""What is said about the filming when the picture keeps a figure open."""

from dataclasses import replace

import pytest

from measurements.engine.agreement import agree
from measurements.engine.observation import Display, Filming
from measurements.engine.trials import read_trials
from tests.measurements.engine.games import Game

GOOD = Filming(character_px=60, clipped=0, contrast=120, movement_px=1, exposure_stops=0, distortion=0)


def advice(reading):
    return [finding for finding in agree([reading]).findings if finding.cause == "filming"]


def jumps(**filming):
    return replace(read_trials(Game(7).play_jumps(10).observation("jump")), filming=replace(GOOD, **filming))


def unsettled(reading):
    trials = [replace(trial, counts=trial.counts | {"apex_hold": (0, 3)}) for trial in reading.trials]
    return replace(reading, trials=tuple(trials))


@pytest.mark.parametrize(
    ("filming", "cause", "measured"),
    [
        ({"clipped": 0.45}, "blown out", "45%"),
        ({"contrast": 30}, "faint", "30 grey levels"),
        ({"character_px": 21}, "small", "21 pixels"),
        ({"movement_px": 40}, "phone moved", "40 pixels"),
        ({"exposure_stops": 1.2}, "exposure wanders", "1.2 stops"),
    ],
)
def test_an_open_figure_names_what_was_measured_and_a_settled_one_does_not(filming, cause, measured):
    [finding] = advice(unsettled(jumps(**filming)))
    assert cause in finding.message and measured in finding.evidence[0] and finding.figures == ("apex_hold",)
    assert advice(jumps(**filming)) == []


def test_a_good_picture_is_not_blamed():
    assert advice(unsettled(jumps())) == []


def test_a_flickering_display_is_named():
    [finding] = advice(replace(unsettled(jumps()), display=Display("pwm")))
    assert "backlight up to full" in finding.message


def test_a_button_that_is_out_of_focus_is_named_when_it_keeps_the_response_open():
    game = Game(7).play_jumps(10)
    game.contacts = [replace(contact, doubt=0.012) for contact in game.contacts]
    observation = replace(game.observation("jump"), filming=replace(GOOD, button_blur_px=14))
    [finding] = advice(read_trials(observation))
    assert "out of focus" in finding.message and finding.figures == ("input_to_rise",)


def test_a_mixed_run_is_told_too():
    [finding] = advice(replace(unsettled(jumps(clipped=0.45)), protocol="mixed"))
    assert "blown out" in finding.message
