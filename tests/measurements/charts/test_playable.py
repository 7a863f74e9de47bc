"""What the game is told to play, for each kind of figure."""

from dataclasses import replace

import pytest

from measurements.charts.arcs import arc_of
from measurements.charts.playable.flights import landing_on
from measurements.charts.playable.settings import settings_of
from measurements.charts.playable.values import JumpTop
from measurements.engine.results import Reading
from measurements.services.entered import with_entries
from measurements.snapshot.values import EnteredFigure, StoredQuantity
from tests.measurements.public import samples
from tests.support.runs import presses


def played(readings):
    return settings_of(samples.pool(readings), 60)


def with_entered(*entries):
    filmed = samples.snapshot("Leap", [samples.pool(samples.jump_only())])
    return settings_of(with_entries(filmed, {"": entries}).pools[0], 60)


def values(setting):
    return [option.value for option in setting.options]


def with_counts(**counts):
    return samples.jump_only([replace(trial, counts=trial.counts | counts) for trial in samples.jumps()])


def test_exact_figures_are_played_as_they_are_along_the_arc_in_the_chart():
    pool = samples.pool(samples.complete(wind_up=3, fps=30))
    settings = settings_of(pool, 30)
    assert {name: (each.source, values(each)) for name, each in settings.items()} == {
        "air_time": ("measured", [28]),
        "anticipation": ("measured", [3]),
        "coyote": ("measured", [5]),
        "buffer": ("measured", [6]),
        "buffer_delay": ("measured", [0]),
        "run_speed": ("stand_in", [6]),
    }
    [arc] = settings["air_time"].options
    assert (arc.heights, arc.tops) == (arc_of(pool).heights[1:], (JumpTop(14, 2),))
    assert arc.label == "28 frames (933 ms)"


@pytest.mark.parametrize(
    ("filmed", "air", "expected"),
    [
        ((0, 1, 2, 1, 0.07), 3, (1, 2, 1, 0)),
        ((0, 1, 2, 1, -0.08), 3, (1, 2, 1, 0)),
        ((0, -0.01, 2, 0.0004, -0.02, 0), 4, (0.01, 2, 0.01, 0.01, 0)),
        ((0, 1, 2, 1, 0, 0), 3, (1, 2, 1, 0)),
        ((0, 1, 2, 1, 0), 4, (1, 2, 1, 0.01, 0)),
        ((0, 1, 2, 1, 0), 7, (0.5, 1, 1.5, 2, 1.5, 1, 0.5, 0)),
        ((0, 0.5, 1, 1.5, 2, 1.5, 1, 0.5, 0), 3, (1, 2, 1, 0)),
    ],
)
def test_a_noisy_arc_is_off_the_ground_for_exactly_its_air_time(filmed, air, expected):
    assert landing_on(filmed, air) == expected


def test_air_times_that_disagree_are_the_filmed_jumps_and_the_commonest_is_not_preferred():
    short, long = samples.jumps(2), samples.jumps(8, up=18, height=3)
    setting = played(samples.jump_only(long + short))["air_time"]
    assert (values(setting), setting.first) == ([28, 32], 0)
    assert [option.heights for option in setting.options] == [short[0].heights[1:], long[0].heights[1:]]
    assert [option.tops for option in setting.options] == [(JumpTop(14, 2),), (JumpTop(18, 2),)]
    assert all("Trials disagree." in option.remark for option in setting.options)


def test_an_air_time_that_was_only_poorly_seen_is_named_and_not_made_up():
    blurred = [replace(trial, doubts=("tracking",)) for trial in samples.jumps(1, up=20)]
    setting = played(samples.jump_only(samples.jumps(5) + samples.jumps(4, up=15) + blurred))["air_time"]
    assert values(setting) == [28, 29]
    assert "Jumps of 34 frames were not seen clearly enough to play." in setting.note


def test_an_open_air_time_offers_its_bounds_and_begins_with_the_jump_as_filmed():
    setting = played(with_counts(air_time=(27, 28)))["air_time"]
    assert (values(setting), setting.first) == ([27, 28], 1)
    assert [len(option.heights) for option in setting.options] == [28, 29]
    assert "landing 1 frame sooner" in setting.options[0].remark


def test_a_top_that_is_not_settled_offers_both_ends():
    unsure = with_counts(rise_to_apex=(12, 14), apex_hold=(2, 6), fall_to_landing=(10, 12))
    assert played(unsure)["air_time"].options[0].tops == (JumpTop(12, 6), JumpTop(14, 2))


def test_each_speed_and_case_is_a_choice():
    settings = played(samples.complete(coyote=(4, 4, 8), changing=None))
    coyote, buffer = settings["coyote"], settings["buffer"]
    assert [(each.value, each.remark) for each in coyote.options] == [
        (4, "At a slow or medium run."),
        (8, "At a fast run."),
    ]
    assert (coyote.first, buffer.first, values(buffer)) == (1, 0, [6, 0])
    assert buffer.options[1].remark == "Changing direction. An early press is lost."


@pytest.mark.parametrize(
    ("tried", "expected"),
    [
        (
            presses("buffer", [2, 4, 9], window=6),
            [(4, "The least that it can be."), (8, "The most that it can be.")],
        ),
        (presses("buffer", [2, 4, 9], window=99), [(9, "At least this; no limit was found.")]),
        (
            presses("buffer", [7] * 9, window=7) + presses("buffer", [4] * 2, window=0),
            [(3, "Trials disagree."), (7, "Trials disagree.")],
        ),
    ],
)
def test_a_window_that_is_not_exact_offers_nothing_between_its_values(tried, expected):
    setting = played([*samples.jump_only(), Reading("buffer", 60, tuple(tried), "none")])["buffer"]
    assert [(each.value, each.remark) for each in setting.options] == expected


def test_a_window_that_nobody_measured_is_a_stand_in_of_none():
    settings = played([*samples.jump_only(), Reading("coyote", 60, ())])
    assert {(settings[name].source, *values(settings[name])) for name in ("coyote", "buffer")} == {
        ("stand_in", 0)
    }
    assert "no value" in settings["coyote"].note
    assert "not measured" in settings["buffer"].note


def test_an_entered_window_says_how_it_was_counted():
    settings = with_entered(
        EnteredFigure("coyote", trials=(3,) * 10, counted="by_hand", source="Issue 0"),
        EnteredFigure("buffer", min=4, max=6),
    )
    coyote, buffer = settings["coyote"], settings["buffer"]
    assert (coyote.source, values(coyote), buffer.source, values(buffer)) == (
        "entered",
        [3],
        "entered",
        [4, 6],
    )
    assert coyote.note == "Hand count, not corrected for delay. The real window is longer. Source: Issue 0."
    assert buffer.note == "Not known to be corrected for delay."


def test_the_running_speed_is_converted_by_the_jumps_height_and_keeps_its_bounds():
    pool = samples.pool(samples.jump_only(height=2))
    motion = {
        "jump_height": StoredQuantity(0.2, 0.25, "", 10),
        "ledge_speed": StoredQuantity(1.0, 1.1, "", 10),
    }
    speed = settings_of(replace(pool, result=replace(pool.result, motion=motion)), 60)["run_speed"]
    assert (speed.source, values(speed)) == ("derived", [8, 11])
