from dataclasses import replace

import pytest

from measurements.engine.agreement import agree
from measurements.engine.corrections import CorrectionError, EventFrames, correct
from measurements.engine.overlay import overlay
from measurements.engine.results import Reading
from measurements.engine.trials import read_trials
from tests.measurements.engine.measuring import exactly, said, watch

EVENTS = ("input", "release", "rise", "apex", "fall", "landing", "left")


def by_hand(true):
    marks = {event: getattr(true, event) for event in EVENTS}
    if true.kind == "jump":
        return true.kind, EventFrames(**marks, anticipation=true.counts["anticipation"])
    return true.kind, EventFrames(**marks | {"apex": None, "fall": None}, accepted=true.accepted)


def test_moving_a_landing_changes_only_what_ends_there():
    observation, filmed = watch()
    reading = read_trials(observation)
    moved = correct(reading, observation.frame_times, {3: EventFrames(landing=reading.trials[3].landing + 4)})
    figures = said(agree([moved]))
    air, fall = filmed.figures["air_time"], filmed.figures["fall_to_landing"]
    assert figures.pop("air_time") == ("disagree", air, air + 1)
    assert figures.pop("fall_to_landing") == ("disagree", fall, fall + 1)
    assert figures == exactly({name: filmed.figures[name] for name in figures})


def test_a_mark_between_two_game_frames_settles_neither():
    observation, filmed = watch()
    reading = read_trials(observation)
    trial = reading.trials[0]
    air = filmed.figures["air_time"]
    moved = correct(reading, observation.frame_times, {0: EventFrames(landing=trial.rise + 4 * air + 2)})
    assert moved.trials[0].counts["air_time"] == (air, air + 1)


def test_a_run_marked_by_hand_gives_the_true_arc():
    observation, filmed = watch()
    marked = correct(Reading("jump", 60, ()), observation.frame_times, {}, list(map(by_hand, filmed.trials)))
    figures = said(agree([marked]))
    _, least, most = figures.pop("input_to_rise")
    assert least <= filmed.figures["input_to_rise"] <= most
    assert figures == exactly({name: filmed.figures[name] for name in figures})


@pytest.mark.parametrize(("protocol", "options"), [("buffer", {}), ("coyote", {"speeds": (3,)})])
def test_windows_marked_by_hand_hold_the_true_offsets(protocol, options):
    observation, filmed = watch(protocol, **options)
    added = [by_hand(true) for true in filmed.trials]
    for at, (kind, marks) in enumerate(added):
        if kind == "buffer":  # its landing is that of the jump in which it was pressed
            added[at] = kind, replace(marks, landing=filmed.trials[at - 1].landing)
    marked = correct(Reading(protocol, 60, ()), observation.frame_times, {}, added)
    presses = [
        (trial, true)
        for trial, true in zip(marked.trials, filmed.trials, strict=True)
        if true.kind == protocol
    ]
    assert len(presses) == 10
    assert all(true.offset in trial.offsets and len(trial.offsets) <= 3 for trial, true in presses)


@pytest.mark.parametrize(
    ("marks", "field", "words"),
    [
        (EventFrames(landing=10**6), "landing", "There is no frame 1000000"),
        (EventFrames(apex=0), "apex", "cannot come before the rise"),
        (EventFrames(anticipation=-1), "anticipation", "0 game frames or more"),
    ],
)
def test_impossible_marks_name_their_field(marks, field, words):
    observation, _ = watch()
    with pytest.raises(CorrectionError, match=words) as caught:
        correct(read_trials(observation), observation.frame_times, {1: marks})
    assert caught.value.field == field


def test_the_overlay_follows_the_character_and_the_button():
    observation, filmed = watch()
    seen, true = overlay(observation), filmed.trials[0]
    x, y, width, height = filmed.setup.character.box
    standing, top = (
        min(range(len(seen.shown)), key=lambda n: abs(seen.shown[n] - at)) for at in (true.input, true.apex)
    )
    left, above, wide, tall = seen.boxes[standing]
    assert abs(left + wide / 2 - x - width / 2) < 4 and abs(above + tall / 2 - y - height / 2) < 4
    assert (
        seen.heights[top] == pytest.approx((above - seen.boxes[top][1]) / tall, abs=0.15)
        and seen.heights[top] > 1
    )
    assert len(seen.button) == len(filmed.times)
    assert seen.button[true.input - 10] < 30 and seen.button[true.input + 10] > 70
