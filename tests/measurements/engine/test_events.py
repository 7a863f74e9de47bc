"""Events fitted to made-up tracks."""

from dataclasses import replace

import numpy as np
import pytest

from measurements.engine.agreement import agree
from measurements.engine.observation import Flag, TimeFault
from measurements.engine.trials import read_trials
from tests.measurements.engine.games import Game
from tests.measurements.engine.measuring import said

ARC = ("rise_to_apex", "apex_hold", "fall_to_landing", "air_time")
TRACKED = ("x", "y", "dx", "dy", "feet", "change", "unlike", "view_x", "view_y", "flags")


@pytest.fixture
def game():
    return Game(7).play_jumps(10)


def arc(result):
    return {name: said(result)[name] for name in ARC}


def truly(game):
    return {name: ("exact", getattr(game.truth, name), getattr(game.truth, name)) for name in ARC}


def rises(observation):
    steps = np.array(observation.track.dy)
    return [n for n in np.flatnonzero(steps < -2) if steps[n - 1] > -2]


def edited(observation, edit, **others):
    columns = {name: list(getattr(observation.track, name)) for name in TRACKED}
    edit(columns)
    track = replace(observation.track, **{name: tuple(column) for name, column in columns.items()})
    return replace(observation, track=track, **others)


def shifted(observation, at, until, by):
    """The frames from `at` come `by` frames later, or earlier, and the character stands until `until`."""

    def edit(columns):
        for name, column in columns.items():
            repeated = 0 if name in ("dx", "dy", "change") else column[at - 1]
            column[at:until] = ([repeated] * by + column[at - min(by, 0) :])[: until - at]
        columns["dy"][at] = columns["y"][at] - columns["y"][at - 1]

    return edited(observation, edit)


def test_like_flights_settle_a_top_that_no_one_of_them_does(game):
    rng = np.random.default_rng(0)

    def blur(columns):
        columns["dy"] = list(columns["dy"] + rng.normal(0, 0.4, len(columns["dy"])))

    observation = edited(game.observation("jump"), blur)
    observation = replace(observation, track=replace(observation.track, dy_doubt=(0.4,) * len(game.frames)))
    assert arc(agree([read_trials(observation)])) == truly(game)


def test_a_change_of_pose_in_one_flight_s_top_is_read_from_the_others(game):
    observation = game.observation("jump")
    top = rises(observation)[4] + game.truth.rise_to_apex

    def flicker(columns):
        columns["change"][top], columns["dy"][top] = 0.6, 2.5

    assert arc(agree([read_trials(edited(observation, flicker))])) == truly(game)


@pytest.mark.parametrize("frame", [3, 8, 15])
def test_a_flight_that_clearly_differs_is_not_outvoted(game, frame):
    observation = game.observation("jump")
    rise = rises(observation)[4]
    stalled = shifted(observation, rise + frame, rise + game.truth.air_time + 10, 1)
    air = game.truth.air_time
    assert said(agree([read_trials(stalled)]))["air_time"] == ("disagree", air, air + 1)


def test_a_frame_that_the_file_lost_without_a_gap_is_not_held_against_the_game(game):
    observation = game.observation("jump")
    rise = rises(observation)[4]
    result = agree([read_trials(shifted(observation, rise + 4, rise + game.truth.air_time + 10, -1))])
    air = game.truth.air_time
    assert said(result)["air_time"] == ("open", air - 1, air)
    assert [finding.cause for finding in result.findings] == ["dropped_frames"]


def test_a_false_gap_widens_its_trial_and_is_called_the_file_s_fault(game):
    observation = game.observation("jump")
    at = rises(observation)[4] + 4
    joined = shifted(observation, at, at + game.truth.air_time + 5, 1)
    gap = TimeFault("gap", observation.track.time[at] - 0.001, observation.track.time[at + 1] - 0.001, 1)
    joined = edited(joined, lambda columns: columns["flags"].__setitem__(at, Flag.GAP), time_faults=(gap,))
    result = agree([read_trials(joined)])
    assert said(result)["air_time"] == ("open", game.truth.air_time, game.truth.air_time)
    [finding] = result.findings
    assert "two files were joined" in finding.message


def with_the_ground_out_of_sight(game):
    """The view follows the character up, loses the ground, and is taken to be still until it is back."""
    observation = game.observation("jump")

    def lose_ground(columns):
        for rise in rises(observation):
            lost, found = rise + game.truth.rise_to_apex - 4, rise + game.truth.air_time - 6
            for n in range(rise, found + 6):
                columns["view_y"][n] = columns["y"][min(n, lost - 1) if n < found else n]
            for n in range(lost, found):
                columns["flags"][n], columns["dy"][n], columns["y"][n] = (
                    Flag.NO_GROUND,
                    0,
                    columns["y"][n - 1],
                )
            columns["dy"][found] = columns["y"][found] - columns["y"][found - 1]

    return edited(observation, lose_ground)


def test_with_the_ground_out_of_sight_the_bounds_still_hold_the_truth(game):
    figures = agree([read_trials(with_the_ground_out_of_sight(game))]).figures
    for name in ARC:
        assert figures[name].min <= getattr(game.truth, name) <= figures[name].max, name
    assert (figures["apex_hold"].status, figures["air_time"].status) == ("open", "exact")


def test_a_jump_that_is_steered_with_the_ground_out_of_sight_is_play(game):
    rise = rises(game.observation("jump"))[4]

    def steer(columns):
        for n in range(rise + 2, rise + game.truth.air_time):
            columns["dx"][n] += 3
            columns["x"][n:] = np.add(columns["x"][n:], 3)

    reading = read_trials(edited(with_the_ground_out_of_sight(game), steer))
    assert [(press.input, press.reason) for press in reading.play] == [
        (game.contacts[4].frame, "level_unseen")
    ]
    assert not read_trials(edited(game.observation("jump"), steer)).play


@pytest.mark.parametrize(("lag", "status"), [(0, "exact"), (1, "open")])
def test_a_view_that_is_locked_to_the_character_shows_the_top_under_a_change_of_pose(game, lag, status):
    observation = game.observation("jump")

    def lock(columns):
        columns["view_y"] = list(np.roll(columns["y"], lag))
        for top in np.array(rises(observation)) + game.truth.rise_to_apex:
            for n in range(top - 2, top + 3):
                columns["change"][n] = 0.5
                columns["dy"][n] += 3 * (-1) ** n

    found = agree([read_trials(edited(observation, lock))]).figures["rise_to_apex"]
    assert found.status == status and found.min <= game.truth.rise_to_apex <= found.max


def test_a_somersault_leaves_the_top_open_around_the_truth(game):
    """The pose changes in most frames of the flight, so those cannot be what plain motion looks like."""
    observation = game.observation("jump")
    rng = np.random.default_rng(0)

    def spin(columns):
        for rise in rises(observation):
            for n in range(rise + 4, rise + game.truth.air_time - 5):
                columns["change"][n], columns["dy"][n] = rng.uniform(0.4, 0.55), -3

    figures = agree([read_trials(edited(observation, spin))]).figures
    for name in ARC:
        assert figures[name].min <= getattr(game.truth, name) <= figures[name].max, name
    assert (figures["apex_hold"].status, figures["air_time"].status) == ("open", "exact")


def test_a_pose_that_flashes_at_the_top_is_no_rise_and_fall():
    game = Game(7)
    game.truth = replace(game.truth, apex_hold=3, air_time=game.truth.air_time - game.truth.apex_hold + 3)
    observation = game.play_jumps(10).observation("jump")

    def flash(columns):
        columns["change"] = [0.05] * len(columns["change"])
        for top in np.array(rises(observation)) + game.truth.rise_to_apex:
            columns["change"][top + 1 : top + 3], columns["dy"][top + 1 : top + 3] = (0.22, 0.17), (2.2, -2.2)

    for name, (_, low, high) in arc(agree([read_trials(edited(observation, flash))])).items():
        assert low <= getattr(game.truth, name) <= high, name


def test_like_flights_do_not_outvote_one_whose_top_plainly_differs():
    game = Game(7)
    game.truth = replace(game.truth, apex_hold=2, air_time=game.truth.air_time - game.truth.apex_hold + 2)
    observation = game.play_jumps(10).observation("jump")
    apex = game.truth.rise_to_apex

    def one_pixel_higher(columns):
        top = rises(observation)[4] + apex
        columns["dy"][top] -= 2
        columns["dy"][top + 2] += 2

    result = agree([read_trials(edited(observation, one_pixel_higher))])
    assert said(result)["rise_to_apex"] == ("open", apex, apex + 1)


def test_a_bob_that_goes_on_in_the_air_blames_no_game():
    game = Game(7)
    game.truth = replace(game.truth, apex_hold=1, air_time=game.truth.air_time - game.truth.apex_hold + 1)
    observation = game.play_jumps(10).observation("jump")

    def bob(columns):
        for number, rise in enumerate(rises(observation)):
            columns["dy"][rise - 16], columns["dy"][rise - 12] = -4, 4
            columns["change"][rise - 16] = columns["change"][rise - 12] = 0.22
            if number % 2:
                top = rise + game.truth.rise_to_apex
                columns["dy"][top], columns["change"][top] = -4, 0.13

    for name, (status, low, high) in arc(agree([read_trials(edited(observation, bob))])).items():
        assert status != "disagree" and low <= getattr(game.truth, name) <= high, name


@pytest.mark.parametrize("bobbed", [1, 3, 10])
def test_a_bob_in_the_still_frame_at_the_top_does_not_carry_the_rise_on(bobbed):
    game = Game(7)
    game.ups, game.downs = [24.0, 24, 20, 12, 12, 8, 4], [4.0, 8, 12, 16, 16, 16, 16, 16]
    game.truth = replace(game.truth, rise_to_apex=7, apex_hold=1, fall_to_landing=7, air_time=15)
    observation = game.play_jumps(10).observation("jump")

    def bob(columns):
        for number, rise in enumerate(rises(observation)):
            columns["dy"][rise - 16], columns["dy"][rise - 12] = -4, 4
            columns["change"][rise - 16] = columns["change"][rise - 12] = 0.4
            if number < bobbed:
                columns["dy"][rise + 7], columns["change"][rise + 7] = -4, 0.4

    for name, (status, low, high) in arc(agree([read_trials(edited(observation, bob))])).items():
        assert status != "disagree" and low <= getattr(game.truth, name) <= high, name


def test_springing_up_from_a_squash_is_no_take_off():
    game = Game(7)
    game.truth = replace(game.truth, anticipation=0, buffer=5, buffer_delay=2)
    observation = game.play_buffer([2, 3, 4] * 2).observation("buffer")

    def squash(columns):
        for landing in np.array(rises(observation)[1::2]) - 3:
            columns["y"][landing] += 9
            columns["dy"][landing] += 9
            columns["dy"][landing + 1] -= 9

    assert said(agree([read_trials(edited(observation, squash))]))["buffer_delay"] == ("exact", 2, 2)


def test_a_take_off_longer_than_the_character_is_no_teleport(game):
    small = replace(game.observation("jump"), character_size=(game.ups[0], game.ups[0]))
    assert arc(agree([read_trials(small)])) == truly(game)


def test_ground_that_is_only_covered_for_a_moment_costs_nothing(game):
    def cover(columns):
        for n in range(0, len(columns["flags"]), 7):
            columns["flags"][n] = Flag.NO_GROUND

    assert arc(agree([read_trials(edited(game.observation("jump"), cover))])) == truly(game)


@pytest.mark.parametrize("seed", [0, 1, 2])  # 0 and 2 draw a delay of under a frame
@pytest.mark.parametrize("wind_up", [0, 3])
def test_a_late_jump_counts_after_a_wind_up_in_the_air_and_with_hardly_any_delay(seed, wind_up):
    game, offsets = Game(seed), [8, 9, 7, 8, 9, 6, 10, 4, 9, 5, 3, 9]
    game.truth = replace(game.truth, anticipation=wind_up, coyote=8)
    reading = read_trials(game.play_coyote(offsets, 6).observation("mixed"))
    late = [trial for trial in reading.trials if trial.kind == "coyote"]
    assert [trial.accepted for trial in late] == [offset <= 8 for offset in offsets]
    assert all(offset in trial.offsets for offset, trial in zip(offsets, late, strict=True))


def test_a_late_jump_whose_press_is_timed_far_too_early_is_not_called_refused():
    game = Game(1)
    game.truth = replace(game.truth, anticipation=0, coyote=8)
    game.play_coyote([8, 9, 7, 8, 9, 6, 10, 8, 9, 5, 9, 8], 6)
    game.contacts[-1] = replace(game.contacts[-1], time=game.contacts[-1].time - 3 / game.fps)
    reading = read_trials(game.observation("mixed"))
    assert reading.trials[-1].accepted is None and "not timed well" in reading.trials[-1].note
    figure = agree([reading]).figures["coyote"]
    assert (figure.status, figure.min) == ("exact", 8)
