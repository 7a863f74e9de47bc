"""From pixels to figures, on films whose truth is known."""

from dataclasses import replace

import av
import pytest

from measurements.engine.agreement import agree
from measurements.engine.observe import observe
from measurements.engine.refusal import Refusal
from measurements.engine.results import JUMP_FIGURES
from measurements.engine.setup import ButtonMark, CharacterMark
from measurements.engine.trials import read_trials
from tests.clips import clip
from tests.measurements.engine.measuring import (
    assert_nothing_wrong,
    assert_trials_match,
    exactly,
    measure,
    said,
    watch,
)

JUMPS = {
    "plain": {},
    "crouch": {"anticipation": 3, "apex_hold": 0, "seed": 2},
    "dark, swaying, with passers-by": {"look": "dark", "passers": 2, "sway_px": 1.5},
    "view locked to the character": {"follow": "xy", "follow_ease": 1},
    "flicker and touches": {"backlight_flicker": 0.4, "room_flicker": 0.3, "touches": 3},
    "30 fps with a lamp": {"game_fps": 30, "indicator": "light"},
}


@pytest.mark.parametrize("options", JUMPS.values(), ids=JUMPS)
def test_jumps_are_exact(options):
    reading, result, filmed = measure(**options)
    assert said(result) == exactly({name: filmed.figures[name] for name in JUMP_FIGURES})
    assert result.findings == ()
    assert_trials_match(reading, filmed)


def test_running_jumps_are_exact_as_a_variant_and_set_aside_otherwise():
    observation, filmed = watch(running=True, follow="x")
    reading = read_trials(replace(observation, setup=replace(observation.setup, variant="running")))
    assert said(agree([reading])) == exactly({name: filmed.figures[name] for name in JUMP_FIGURES})
    assert_trials_match(reading, filmed)

    plain = read_trials(observation)
    assert (plain.trials, [press.reason for press in plain.play]) == ((), ["running"] * 10)
    assert "Give it the variant “running”" in agree([plain]).findings[0].message


def test_motion_finer_than_the_camera_is_open_at_the_top_only():
    _, result, filmed = measure(
        whole_pixels=False,
        look="smooth",
        apex_hold=0,
        jump_speed=2,
        gravity=0.06,
        fall_gravity=0.06,
        trials=3,
    )
    assert_nothing_wrong(result, filmed)
    widths = {name: figure.max - figure.min for name, figure in result.figures.items()}
    assert widths["rise_to_apex"] > 0 and widths["air_time"] <= 1


@pytest.mark.parametrize(
    ("options", "cause", "figure"),
    [
        ({"taps": 4}, "hold_length", "air_time"),
        ({"physics_hz": 50}, "timestep", "air_time"),
        ({"input_jitter_ms": 20}, "input_jitter", "input_to_rise"),
        ({"stall": (3, 2)}, "dropped_frames", "air_time"),
    ],
)
def test_the_cause_of_a_disagreement(options, cause, figure):
    _, result, _ = measure(**options)
    [finding] = result.findings
    assert (finding.cause, result.figures[figure].status) == (cause, "disagree")
    assert finding.physics_hz == options.get("physics_hz")
    assert figure in finding.figures and finding.evidence


@pytest.mark.parametrize("options", [{}, {"case": "away", "buffer_delay": 2, "anticipation": 2}])
def test_a_buffer(options):
    reading, result, filmed = measure("buffer", **options)
    assert said(result) == exactly({name: filmed.figures[name] for name in ("buffer", "buffer_delay")})
    assert result.figures["buffer"].seen_on_camera[0] > filmed.figures["buffer"]
    assert_trials_match(reading, filmed)


def test_a_coyote_window_is_counted_from_the_boundary_and_not_the_art():
    reading, result, filmed = measure("coyote", speeds=(3,))
    assert said(result) == exactly({"coyote": filmed.figures["coyote"]})
    assert result.figures["coyote"].seen_on_camera[1] < filmed.figures["coyote"]
    assert abs(reading.ledge.boundary[0][0] - reading.ledge.art_edge[0][0]) > reading.ledge.doubt_px / 2
    assert_trials_match(reading, filmed)


def test_a_game_with_no_grace_is_not_given_one_by_the_fall_before_a_respawn():
    reading, result, filmed = measure("coyote", speeds=(2,), coyote=0, heading=-1, follow="x")
    assert_nothing_wrong(result, filmed)
    assert result.figures["coyote"].max <= 1
    assert_trials_match(reading, filmed)


@pytest.mark.parametrize("protocol", ["coyote", "buffer"])
def test_plain_jumps_give_no_window(protocol):
    observation, _ = watch()
    figure = agree([read_trials(replace(observation, setup=replace(observation.setup, protocol=protocol)))])
    assert figure.figures[protocol].status == "open"
    assert figure.figures[protocol].max is None and "was found" in figure.figures[protocol].needs


def test_an_event_in_a_gap_is_widened():
    _, plain = watch()
    gaps = ((plain.trials[2].rise - 5, 11), (plain.trials[5].landing - 6, 13))
    reading, result, filmed = measure(dropped=gaps)
    assert_nothing_wrong(result, filmed)
    assert "rise" in reading.trials[2].slack and "landing" in reading.trials[5].slack
    assert [at for at, trial in enumerate(reading.trials) if "dropped_frames" in trial.doubts] == [2, 5]
    assert result.figures["air_time"].status == "open"


def test_only_the_slow_part_of_a_ramped_export_is_measured():
    path, filmed = clip(saving="ramped")
    result = agree([read_trials(observe(path, replace(filmed.setup, capture_fps=240)))])
    assert said(result) == exactly({name: filmed.figures[name] for name in JUMP_FIGURES})


def test_a_file_cut_short_keeps_whole_trials(tmp_path):
    path, filmed = clip()
    whole = tmp_path / "whole.mp4"
    with av.open(path) as source, av.open(whole, "w", options={"movflags": "faststart"}) as copy:
        stream = copy.add_stream_from_template(source.streams.video[0])
        for packet in source.demux(video=0):
            if packet.dts is not None:
                packet.stream = stream
                copy.mux(packet)
    with av.open(whole) as copy:
        end = [packet.pos for packet in copy.demux(video=0)][filmed.trials[6].apex]
    (tmp_path / "cut.mp4").write_bytes(whole.read_bytes()[:end])
    reading = read_trials(observe(tmp_path / "cut.mp4", filmed.setup))
    assert [trial.landing is not None for trial in reading.trials] == [True] * 6
    assert [finding.cause for finding in agree([reading]).findings] == ["cut_short"]


def refusal(path, setup):
    with pytest.raises(Refusal) as caught:
        observe(path, setup)
    return caught.value


def test_padded_video_is_refused():
    path, filmed = clip(trials=3, repeat=2)
    assert (found := refusal(path, filmed.setup)).cause == "capture_rate" and "padded" in found.message


def test_a_stated_rate_that_the_picture_contradicts_is_refused():
    path, filmed = clip(trials=3, saving="slowed")
    found = refusal(path, replace(filmed.setup, capture_fps=480))
    assert found.cause == "capture_rate" and "does not fit the picture" in found.message


def test_boxes_on_the_wrong_thing_are_refused():
    path, filmed = clip(trials=3)
    left, top = map(int, filmed.setup.screen[0])
    assert (
        refusal(path, replace(filmed.setup, button=ButtonMark("travel", (4, 320, 24, 24)))).cause
        == "no_input"
    )
    sky = CharacterMark(filmed.setup.character.frame, (left + 20, top + 30, 24, 32))
    assert refusal(path, replace(filmed.setup, character=sky)).cause == "no_character"


def test_what_another_sprite_hides_is_widened():
    reading, result, filmed = measure(anticipation=1, passers=4, size=(360, 640), crf=30, noise=4, seed=12)
    assert_nothing_wrong(result, filmed)
    assert_trials_match(reading, filmed)
    hidden = [trial.counts["anticipation"] for trial in reading.trials if "tracking" in trial.doubts]
    assert any(least < most for least, most in hidden)
