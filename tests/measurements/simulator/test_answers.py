"""The motion, and the answers that a loose player's presses allow."""

import json

import pytest

from benchmarks.fresh_games import FreshGame, draw_game, write_game
from measurements.engine.setup.file import read_setup
from measurements.simulator.answers import RightAnswer, right_answers
from measurements.simulator.motion import true_motion
from measurements.simulator.options import Camera, Play, Rules
from measurements.simulator.scripts import perform
from measurements.simulator.sight import with_tops
from measurements.simulator.sorting import sort_presses
from measurements.simulator.truth import TrueTrial


def trials_of(script, rules, play):
    bot = perform(script, None, rules, play)
    return bot, with_tops(bot, [press for press in sort_presses(script, bot) if isinstance(press, TrueTrial)])


def answers(*acts, phase=0.5, **rules):
    bot, trials = trials_of("mixed", Rules(**rules), Play(acts=acts, press_phase=phase))
    found = right_answers("mixed", bot, trials, Camera())
    return {name: {(a.status, a.min, a.max) for a in allowed} for name, allowed in found.items()}


def test_motion_is_in_screen_heights_and_seconds():
    rules = Rules(
        whole_pixels=False, jump_speed=4, gravity=0.25, fall_gravity=0.375, fastest_fall=9, momentum=6
    )
    motion = true_motion(*trials_of("mixed", rules, Play(acts=("jump", "running_jump", "coyote 2"))))
    pixels = {
        "jump_height": 34,
        "launch_speed": 4.125 * 60,  # the parabola's, half a step before the first step's middle
        "gravity_up": 0.25 * 3600,
        "gravity_down": 0.375 * 3600,
        "ledge_speed": 2 * 60,
    }
    assert motion == {name: pytest.approx((value / 126,) * 2) for name, value in pixels.items()}


def test_a_fall_at_its_speed_limit_has_no_gravity():
    motion = true_motion(*trials_of("jump", Rules(fastest_fall=2), Play(acts=("jump",))))
    assert set(motion) == {"jump_height", "launch_speed", "gravity_up"}


def test_fewer_than_ten_jumps_settle_nothing():
    assert answers(*["jump"] * 9)["air_time"] == {("open", 20, 20)}
    assert answers(*["jump"] * 10)["air_time"] == {("exact", 20, 20)}


@pytest.mark.parametrize(
    ("offsets", "allowed"),
    [
        ((4, 5) * 5, {("exact", 4, 4)}),
        ((4, 5) * 4, {("open", 4, 4)}),
        ((3, 6) * 5, {("open", 3, 5)}),
        ((4, 4, 5, 7, 7) + (2,) * 5, {("open", 4, 4)}),
        ((2, 3) * 5, {("open", 3, None)}),
    ],
)
def test_a_window_is_open_unless_the_presses_close_it(offsets, allowed):
    assert answers(*(f"buffer {offset}" for offset in offsets))["buffer"] == allowed


def test_presses_close_to_a_read_may_leave_a_window_open():
    allowed = answers(*("buffer 4", "buffer 5") * 5, phase=0.03)["buffer"]
    assert allowed == {("exact", 4, 4), ("open", 3, 4), ("open", 4, 4)}


def test_the_boundary_is_in_doubt_without_a_creep():
    acts = ("jump",) * 4 + ("coyote 5", "coyote 6") * 5
    assert answers("creep", *acts, run_speed=3)["coyote"] == {("exact", 5, 5)}
    assert ("open", 5, 7) in answers(*acts, run_speed=3)["coyote"]


def test_a_top_with_nothing_to_see_it_by_is_open():
    blind = answers(*["jump"] * 10, follow="locked", raise_view=20, blank_sky=True)
    assert blind["air_time"] == {("exact", 20, 20)}
    assert {status for status, _, _ in blind["apex_hold"]} == {"exact", "open"}
    assert answers(*["jump"] * 10, follow="locked", blank_sky=True)["apex_hold"] == {("exact", 2, 2)}


@pytest.mark.parametrize("seed", range(1, 25))
def test_every_answer_for_a_fresh_game_holds_its_rules(seed):
    game = draw_game(seed)
    bot, trials = trials_of(game.protocol, game.rules, game.play)
    found = right_answers(game.protocol, bot, trials, game.camera)
    assert game == draw_game(seed)
    assert found
    for name, true in (("coyote", game.rules.coyote), ("buffer", game.rules.buffer)):
        for answer in found.get(name, ()):
            if name == "buffer" and game.rules.keeps_held_press:
                assert answer == RightAnswer("open", answer.min, None)
            else:
                assert answer.min <= true <= (true if answer.max is None else answer.max)


def test_a_fresh_game_is_written_with_its_marks_and_its_truth(tmp_path):
    play = Play(acts=("buffer 3", "running_jump"), pause=2)
    filmed = write_game(tmp_path, FreshGame("one", "buffer", Rules(), Camera(size=(160, 120)), play))
    truth = json.loads((tmp_path / "one.truth.json").read_text())
    assert read_setup((tmp_path / "one.setup.json").read_bytes()) == filmed.setup
    assert [(trial["kind"], trial.get("offset")) for trial in truth["trials"]] == [
        ("jump", None),
        ("buffer", 3),
    ]
    assert {"status": "open", "min": 3, "max": 999} in truth["figures"]["buffer"]
    assert truth["play_reasons"] == ["running"]
    assert filmed.times[truth["play"][0]] == pytest.approx(filmed.contacts[2][0], abs=0.005)
