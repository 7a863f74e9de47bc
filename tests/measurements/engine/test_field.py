"""From pixels to figures, on films of what a phone really meets."""

from dataclasses import replace

import pytest

from measurements.engine import serial
from measurements.engine.agreement import agree
from measurements.engine.agreement.words import display_name
from measurements.engine.observe import observe
from measurements.engine.refusal import Refusal
from measurements.engine.results import JUMP_FIGURES
from measurements.engine.setup import ButtonMark
from measurements.engine.trace import Trace
from measurements.engine.trials import read_trials
from tests.clips import clip
from tests.measurements.engine.measuring import (
    assert_nothing_wrong,
    assert_trials_match,
    exactly,
    measure,
    said,
)

THUMB = {"thumb": "true_size"}
STEADY = "a steadily lit display"
CONDITIONS = {
    "touches, in the hand, put down": (
        STEADY,
        THUMB | {"touches": 2, "handheld_px": 6, "put_down_s": 1, "fill": 0.85},
    ),
    "no jig, a late hand, mains": (
        STEADY,
        THUMB | {"loose_mm": 1, "hand_late_s": 1, "room_flicker": 0.2, "seed": 2},
    ),
    "upright, knocked, hunting": (
        STEADY,
        {"turn": 90, "knock": (1, 10), "hunt_stops": 0.7, "hunt_colour": 0.1, "fill": 0.85},
    ),
    "glare, clipping, a wide lens": (
        STEADY,
        {"glare": 0.4, "overexposure": 1.6, "barrel": 0.12, "turn": 180},
    ),
    "a CRT": ("a CRT", {"display": "crt", "pixel_ms": 1.5, "exposure_ms": 3.8}),
    "black frames, a resting thumb": (
        "a display with black frame insertion",
        THUMB | {"display": "bfi", "exposure_ms": 3, "hover_mm": 0, "seed": 1},
    ),
    "slow PWM": (
        "a display with a pulsed (PWM) backlight",
        {"pwm_duty": 0.3, "backlight_hz": 110, "exposure_ms": 3},
    ),
    "painted sideways": (f"{STEADY}, painted sideways", {"scan": "left", "pixel_ms": 10, "follow": "y"}),
    "144 Hz": (f"{STEADY} at 144 Hz", {"refresh_hz": 144, "anticipation": 1}),
    "eased by its stamps, with no stated rate": (STEADY, {"saving": "eased_timestamps"}),
}


@pytest.mark.parametrize(("display", "options"), CONDITIONS.values(), ids=CONDITIONS)
def test_every_jump_is_counted_rightly_and_the_display_is_named(display, options):
    reading, result, filmed = measure(trials=4, **options)
    assert_trials_match(reading, filmed, input_slack=2)
    assert_nothing_wrong(result, filmed)
    for trial in reading.trials:
        assert trial.counts == {name: (filmed.figures[name],) * 2 for name in JUMP_FIGURES[1:]}
    assert display_name(reading.display) == display
    assert {finding.cause for finding in result.findings} <= {"filming"}


def test_a_buffer_is_exact_under_a_true_size_thumb():
    reading, result, filmed = measure("buffer", **THUMB, handheld_px=4, fill=0.9, seed=8)
    assert said(result) == exactly({name: filmed.figures[name] for name in ("buffer", "buffer_delay")})
    assert_trials_match(reading, filmed, input_slack=2)


def test_a_hidden_cap_gives_the_arc_and_leaves_the_response_open():
    _, result, filmed = measure(**THUMB, cover=1, seed=3)
    figures = said(result)
    status, low, high = figures.pop("input_to_rise")
    assert figures == exactly({name: filmed.figures[name] for name in figures})
    assert status == "open" and low <= filmed.figures["input_to_rise"] <= high
    [finding] = result.findings
    assert (finding.cause, finding.figures) == ("filming", ("input_to_rise",)) and "hides" in finding.message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"false_gaps": ((380, 0.025),)}, "two files were joined"),
        ({"restamped": True, "dropped": ((240, 4), (380, 3))}, "stamped evenly"),
    ],
)
def test_the_file_is_blamed_for_its_own_faults(options, words):
    _, result, filmed = measure(trials=5, **options)
    assert_nothing_wrong(result, filmed)
    assert {finding.cause for finding in result.findings} == {"dropped_frames"}
    assert any(words in finding.message for finding in result.findings)


def test_an_export_that_eases_by_dropping_frames_is_measured_where_it_is_slow():
    path, filmed = clip(trials=4, saving="eased")
    reading = read_trials(observe(path, replace(filmed.setup, capture_fps=240)))
    assert_trials_match(reading, filmed)
    assert_nothing_wrong(agree([reading]), filmed)


@pytest.mark.parametrize(
    ("options", "cause", "words"),
    [
        ({"repeat": 2, "handheld_px": 5, "fill": 0.85, "trials": 3}, "capture_rate", "padded"),
        ({"repeat": 2, "padding": "blend", "trials": 3}, "capture_rate", "blending"),
        ({"variable_refresh_ms": 16}, "bad_setup", "variable refresh"),
    ],
)
def test_what_cannot_be_counted_is_refused_by_name(options, cause, words):
    path, filmed = clip(**options)
    with pytest.raises(Refusal, match=words) as caught:
        observe(path, filmed.setup)
    assert caught.value.cause == cause


def test_the_trace_outlives_a_refusal():
    path, filmed = clip(trials=3)
    trace = Trace()
    with pytest.raises(Refusal, match="Nothing in the button's box"):
        observe(path, replace(filmed.setup, button=ButtonMark("travel", (4, 320, 24, 24))), trace=trace)
    stored = serial.load(Trace, serial.dump(trace))
    assert stored.takeoffs == pytest.approx([trial.rise for trial in filmed.trials], abs=4)
    assert len(stored.button) == len(filmed.times) and stored.contacts == () and stored.beat and stored.camera
