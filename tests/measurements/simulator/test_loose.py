"""The loose player's acts, the rules that they meet, and how each press is sorted."""

from collections import Counter
from itertools import pairwise
from statistics import stdev

import pytest

from measurements.simulator.options import Play, Rules
from measurements.simulator.scripts import perform
from measurements.simulator.sorting import TruePlay, sort_presses


def acted(*acts, script="mixed", heading=1, **rules):
    bot = perform(script, None, Rules(**rules), Play(acts=acts, heading=heading))
    return bot, sort_presses(script, bot)


def labels(presses):
    return [press.reason if isinstance(press, TruePlay) else press.kind for press in presses]


@pytest.mark.parametrize("heading", [1, -1])
@pytest.mark.parametrize("momentum", [0, 8])
@pytest.mark.parametrize(
    ("act", "sorted_as"),
    [
        ("jump", ["jump"]),
        ("running_jump", ["running"]),
        ("hop_up", ["other_level"]),
        ("coyote 3", ["coyote"]),
        ("coyote -1", ["running"]),
        ("buffer 3", ["jump", "buffer"]),
        ("buffer -2", ["jump", "jump"]),
        ("flip 3", ["jump", "buffer"]),
        ("fade_press", ["death"]),
        *((act, []) for act in ("walk", "walk_back", "creep", "forget", "die")),
    ],
)
def test_each_act_is_sorted_by_what_surrounds_it(act, sorted_as, momentum, heading):
    _, presses = acted(act, "jump", momentum=momentum, heading=heading)
    assert labels(presses) == [*sorted_as, "jump"]


def test_one_protocol_treats_the_others_as_play():
    _, presses = acted("buffer 2", "coyote 2", script="buffer")
    assert labels(presses) == ["jump", "buffer", "other_protocol"]


@pytest.mark.parametrize("rules", [{}, {"momentum": 6}, {"floats": True}, {"anticipation": 2}])
@pytest.mark.parametrize("window", [0, 4])
def test_scripted_offsets_meet_each_window(window, rules):
    offsets = (window, window + 1)
    acts = [f"{kind} {offset}" for kind in ("coyote", "buffer") for offset in offsets]
    _, presses = acted(*acts, coyote=window, buffer=window, **rules)
    tried = [(press.offset, press.accepted) for press in presses if press.kind != "jump"]
    assert tried == [(window, True), (window + 1, False)] * 2


def test_a_coyote_press_that_fires_on_the_floor_was_refused():
    bot, (press, hop) = acted("coyote 7", "walk_back", floor_below=24)
    assert (press.offset, press.accepted, press.rise) == (7, False, None)
    fired = next(n for n, state in enumerate(bot.states) if state.jump_of == 0)
    assert bot.states[fired - 1].y == -24
    assert hop.reason == "running"
    assert (bot.state.y, all(state.alive for state in bot.states)) == (0, True)


def test_a_held_press_can_be_kept_for_ever():
    for kept in (False, True):
        _, (_, press) = acted("buffer 7", buffer=2, keeps_held_press=kept)
        assert press.accepted == kept


def test_gravity_can_be_off_during_the_grace():
    for floats, level_frames in ((False, 1), (True, 6)):
        bot, _ = acted("forget", floats=floats)
        assert sum(state.y == 0 and not state.grounded for state in bot.states) == level_frames


def test_momentum_takes_its_steps_to_start_and_to_stop():
    bot, _ = acted("walk", momentum=8)
    speeds = [state.speed for state in bot.states]
    assert max(map(abs, speeds)) == 2
    assert {abs(after - before) for before, after in pairwise(speeds)} == {0, 0.25}


@pytest.mark.parametrize("momentum", [0, 8])
def test_a_creep_rests_within_a_pixel_of_the_boundary(momentum):
    bot, _ = acted("creep", momentum=momentum)
    assert 0 <= bot.level.boundary - max(state.x for state in bot.states if state.at_rest) <= 1


def test_a_death_fades_out_and_puts_the_character_back_in_the_dark():
    bot, _ = acted("die", fade=4)
    dead = [state for state in bot.states if not state.alive]
    assert [state.darkness for state in dead] == [0, 0.25, 0.5, 0.75, 1, 1, 0.75, 0.5, 0.25]
    assert [state.darkness for state in dead if state.cut] == [1]
    assert (bot.state.x, bot.state.y) == (bot.level.home, 0)


def test_a_flip_comes_between_the_press_and_the_landing():
    _, presses = acted("flip 1", "flip 4", "buffer 4", buffer_discards=("changing",))
    assert [(press.flipped, press.accepted) for press in presses[1::2]] == [(True, False)] * 2 + [
        (False, True)
    ]


def test_a_seeded_player_scatters_and_presses_anywhere_between_reads():
    def session(player):
        return sort_presses("buffer", perform("buffer", 40, Rules(fall_gravity=0.3), Play(player=player)))

    presses = session(1)
    early = [press for press in presses if labels([press]) == ["buffer"]]
    assert 1.4 < stdev(press.offset for press in early) < 2.6
    assert {int(4 * press.phase) for press in early} == {0, 1, 2, 3}
    assert presses == session(1) != session(2)


def test_a_mixed_session_holds_everything():
    bot = perform("mixed", 6, Rules(momentum=6, step=10, floor_below=22, pit=True), Play(player=2))
    presses = sort_presses("mixed", bot)
    assert set(Counter(labels(presses))) >= {"jump", "coyote", "buffer", "running", "other_level"}
    assert [press.input for press in presses] == [press.frame for press in bot.presses]
    assert not all(state.alive for state in bot.states)


@pytest.mark.parametrize(
    ("act", "rules", "message"),
    [
        ("dash", {}, 'no act "dash"'),
        ("jump 3", {}, 'no act "jump 3"'),
        ("buffer 15", {}, "too short for a press 15 frames"),
        ("coyote -40", {}, "too short for a press 40 frames"),
        ("hop_up", {"step": 35}, "too low"),
        ("jump", {"floor_below": 60}, "floor_below is 0 to"),
    ],
)
def test_an_impossible_act_says_why(act, rules, message):
    with pytest.raises(ValueError, match=message):
        acted(act, **rules)
