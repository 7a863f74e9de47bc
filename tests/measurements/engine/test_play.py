"""Games of other kinds, played as a person plays."""

from dataclasses import replace

import pytest

from measurements.engine.agreement import agree
from measurements.engine.trials import read_trials
from tests.measurements.engine.measuring import assert_trials_match, measure, watch

JUMPS = ("jump",) * 3
SESSION = (
    *JUMPS,
    "running_jump",
    "hop_up",
    "creep",
    "coyote 3",
    "forget",
    "coyote 7",
    "buffer 2",
    "buffer 6",
)
RULES = {"coyote": 5, "buffer": 4, "momentum": 6}


def assert_bounds_hold(result, filmed):
    for name, figure in result.figures.items():
        true = filmed.figures[name]
        assert figure.status == "open" and (figure.min or 0) <= true <= (figure.max or true), name


def test_a_mixed_run_sorts_every_press_and_gives_every_figure():
    reading, result, filmed = measure("mixed", acts=(*SESSION, "fade_press"), **RULES)
    assert_trials_match(reading, filmed)
    assert [(press.reason, true.reason) for press, true in zip(reading.play, filmed.play, strict=True)] == [
        ("running", "running"),
        ("other_level", "other_level"),
        ("unseen", "death"),
    ]
    assert {"air_time", "coyote", "buffer"} <= result.figures.keys()
    assert_bounds_hold(result, filmed)


@pytest.mark.parametrize(
    ("changes", "figures", "kinds", "reasons"),
    [
        ({"protocol": "jump"}, {"air_time"}, {"jump"}, {"running", "coyote_press", "buffer_press"}),
        ({"protocol": "coyote"}, {"coyote"}, {"jump", "coyote", "walk_off"}, {"buffer_press"}),
        ({"protocol": "buffer", "case": "none"}, {"buffer"}, {"jump", "buffer"}, {"coyote_press"}),
    ],
)
def test_a_declared_protocol_takes_its_own_presses_and_lists_the_rest(changes, figures, kinds, reasons):
    observation, _ = watch("mixed", acts=(*SESSION, "fade_press"), **RULES)
    reading = read_trials(replace(observation, setup=replace(observation.setup, **changes)))
    result = agree([reading])
    assert result.figures.keys() & {"air_time", "coyote", "buffer"} == figures
    assert {trial.kind for trial in reading.trials} == kinds
    assert reasons <= {press.reason for press in reading.play}
    assert "protocol" in [finding.cause for finding in result.findings]
    inputs = [press.input for press in (*reading.trials, *reading.play) if press.input is not None]
    assert sorted(inputs) == [contact.frame for contact in observation.contacts]


def test_running_jumps_are_the_trials_of_a_running_variant():
    observation, filmed = watch("mixed", acts=(*SESSION, "fade_press"), **RULES)
    reading = read_trials(replace(observation, setup=replace(observation.setup, variant="Running jump")))
    [jump] = [trial for trial in reading.trials if trial.kind == "jump"]
    assert abs(jump.input - filmed.play[0].input) <= 1
    assert "standing" in {press.reason for press in reading.play}


@pytest.mark.parametrize("whole_pixels", [True, False])
def test_motion_holds_the_truth(whole_pixels):
    acts = (*JUMPS, "creep", "coyote 7")
    _, result, filmed = measure("mixed", acts=acts, whole_pixels=whole_pixels, fastest_fall=20, **RULES)
    assert result.motion.keys() == filmed.motion.keys() and len(filmed.motion) == 5
    for name, (least, most) in filmed.motion.items():
        found = result.motion[name]
        assert 0.6 * least < found.min <= most and least <= found.max < 1.4 * most, name
    height = result.motion["jump_height"]
    assert height.max - height.min < 0.08 * height.max


def test_a_refused_press_that_fires_on_the_floor_below_is_still_refused():
    acts = (*JUMPS, "creep", "coyote 3", "coyote 6", "coyote 7", "coyote 9")
    reading, result, filmed = measure("coyote", acts=acts, floor_below=24, **RULES | {"buffer": 6})
    assert_trials_match(reading, filmed)
    assert [trial.accepted for trial in reading.trials if trial.kind == "coyote"] == [True, False, False]
    assert len(reading.play) == len(filmed.play)  # the last press came after the landing
    assert_bounds_hold(result, filmed)


@pytest.mark.parametrize("grace", [pytest.param(6, marks=pytest.mark.repeat), 12])
def test_a_game_that_floats_gets_its_true_window(grace):
    acts = (*JUMPS, "creep", f"coyote {grace}", f"coyote {grace + 1}", f"coyote {grace + 3}")
    reading, result, filmed = measure("coyote", acts=acts, floats=True, coyote=grace)
    assert_trials_match(reading, filmed)
    figure = result.figures["coyote"]
    assert grace - 1 <= figure.min <= grace <= figure.max <= grace + 1


def test_a_flip_is_seen_where_the_character_turns_round():
    reading, _, _ = measure("buffer", acts=(*JUMPS, "flip 4", "buffer 4"), buffer=6)
    assert [trial.is_flipped for trial in reading.trials if trial.kind == "buffer"] == [True, False]


@pytest.mark.parametrize(
    "looks",
    [
        {"somersault": True},
        {"tiny": True, "follow": "locked", "dust": True, "character": 7},
        {"grass": True, "dust": True, "character": 6},
        {"top_pose": True, "apex_hold": 1, "character": 2},
        {"air_lift": 3, "character": 4},
        {"bob": True, "character": 1},
    ],
    ids=lambda looks: next(iter(looks)),
)
def test_a_jump_is_read_whatever_the_character_looks_like(looks):
    reading, result, filmed = measure("jump", acts=(*JUMPS, "jump"), **looks)
    assert_bounds_hold(result, filmed)
    assert [trial.counts["air_time"] for trial in reading.trials] == [(filmed.figures["air_time"],) * 2] * 4
    assert all(
        result.figures[name].max - result.figures[name].min <= 2 for name in ("rise_to_apex", "apex_hold")
    )


def test_with_nothing_to_follow_the_take_off_and_the_landing_still_count():
    reading, result, filmed = measure("jump", acts=JUMPS, follow="locked", raise_view=20, blank_sky=True)
    assert_bounds_hold(result, filmed)
    assert [trial.counts["air_time"] for trial in reading.trials] == [(filmed.figures["air_time"],) * 2] * 3
    assert "ground has left the picture" in result.figures["rise_to_apex"].needs
    assert "tracking" in [finding.cause for finding in result.findings]
    assert not result.motion
