"""The game obeys its rules, and the truth read from its state follows the method's definitions."""

from collections import Counter

import pytest

from measurements.simulator.options import Play, Rules
from measurements.simulator.scripts import perform
from measurements.simulator.truth import read_trials, true_figures


def played(script, rules=None, count=None, **play):
    player = perform(script, count, rules or Rules(), Play(**play))
    trials = read_trials(player)
    return player, trials, true_figures(script, player, trials, Play(**play), delays=[2.5])


def assert_closes(trials, window):
    assert len(trials) == 10
    assert all(trial.accepted == (trial.offset <= window) for trial in trials)
    tried = Counter(trial.offset for trial in trials)
    assert min(tried[window], tried[window + 1]) >= 2


def test_the_default_arc_is_whole_pixels():
    player, trials, figures = played("jump")
    heights = [state.y for state in player.states[trials[0].rise : trials[0].landing + 1]]
    assert heights == [5, 10, 14, 18, 21, 24, 26, 28, 29, 30, 30, 30, 29, 27, 25, 22, 18, 14, 9, 4, 0]
    assert len(trials) == 10
    assert figures == {
        "input_to_rise": 3,
        "anticipation": 0,
        "rise_to_apex": 10,
        "apex_hold": 2,
        "fall_to_landing": 8,
        "air_time": 20,
    }


def test_a_crouch_delays_the_rise_and_is_no_part_of_it():
    _, trials, figures = played("jump", Rules(anticipation=3, apex_hold=0))
    assert all(trial.rise == trial.input + 3 and trial.apex == trial.fall for trial in trials)
    assert (figures["anticipation"], figures["input_to_rise"], figures["air_time"]) == (3, 6, 18)


@pytest.mark.parametrize("variable_height", [True, False])
def test_taps_are_shorter_only_where_height_is_variable(variable_height):
    _, trials, figures = played("jump", Rules(variable_height=variable_height), taps=4)
    assert [trial.counts["air_time"] < 20 for trial in trials if trial.tap] == [variable_height] * 4
    assert figures["air_time"] == 20


def test_a_stall_lengthens_one_jump_and_leaves_no_true_air_time():
    _, trials, figures = played("jump", Rules(stall=(1, 2)), count=3)
    assert [trial.counts["air_time"] for trial in trials] == [20, 22, 20]
    assert "air_time" not in figures


@pytest.mark.parametrize(("hz", "air_times"), [(56, {21, 22}), (66.67, {18}), (75, {16})])
def test_air_time_follows_the_physics_rate(hz, air_times):
    _, trials, _ = played("jump", Rules(physics_hz=hz))
    assert {trial.counts["air_time"] for trial in trials} == air_times


@pytest.mark.parametrize("heading", [1, -1])
@pytest.mark.parametrize("anticipation", [0, 2])
def test_each_speed_closes_its_own_coyote_window(heading, anticipation):
    rules = Rules(coyote=5, coyote_by_speed=((2, 0), (4, 8)), anticipation=anticipation)
    _, trials, figures = played("coyote", rules, heading=heading)
    assert [trial.kind for trial in trials[:4]] == ["jump", "jump", "jump", "coyote"]
    for speed, window in ((2, 0), (3, 5), (4, 8)):
        assert_closes([trial for trial in trials if trial.speed == speed], window)
    assert "coyote" not in figures


def test_given_offsets_are_the_ones_tried():
    _, trials, _ = played("coyote", offsets=(-2, 5, 6), speeds=(3,), standing_jumps=0, creep=False)
    assert [(trial.offset, trial.accepted) for trial in trials] == [(-2, True), (5, True), (6, False)]


@pytest.mark.parametrize("case", ["none", "into_wall", "away", "changing"])
@pytest.mark.parametrize(("window", "delay", "anticipation"), [(0, 0, 0), (4, 0, 0), (7, 2, 3)])
def test_each_case_closes_the_buffer(case, window, delay, anticipation):
    rules = Rules(buffer=window, buffer_delay=delay, anticipation=anticipation)
    _, trials, figures = played("buffer", rules, case=case)
    assert_closes(trials[1::2], window)
    assert figures["buffer"] == window
    assert figures.get("buffer_delay") == (delay if window else None)


@pytest.mark.parametrize("discards", ["into_wall", "away", "changing"])
def test_only_the_discarding_case_refuses_presses_within_the_window(discards):
    for case in ("none", "into_wall", "away", "changing"):
        _, trials, _ = played("buffer", Rules(buffer_discards=(discards,)), case=case, offsets=(1, 2, 3, 4))
        assert [trial.accepted for trial in trials[1::2]] == [case != discards] * 4


def test_an_impossible_script_says_why():
    with pytest.raises(ValueError, match="too short for a press 19 frames"):
        played("buffer", offsets=(19,))
    with pytest.raises(ValueError, match='no script "dash"'):
        played("dash")
