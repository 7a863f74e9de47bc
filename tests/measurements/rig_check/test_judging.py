"""The rules that are drawn, the log, and the verdict on a reading."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from measurements.engine import serial
from measurements.engine.observation import Filming
from measurements.rig_check.judging import judge
from measurements.rig_check.log import MAX_FRAMES, MAX_PRESSES, BadLog, read_log
from measurements.rig_check.rules import draw_rules
from tests.measurements.rig_check.attempts import LEAD_IN, TIMES, attempt, misread

PLAYED = attempt()
TRIALS = PLAYED.trials()


def judged(trials, played=PLAYED, times=TIMES):
    return judge(played.rules, played.log, played.reading(trials), times)


def grades(result):
    return {figure.name: figure.grade for figure in result.figures if figure.grade != "right"}


def longer(trial):
    counts = {name: (trial.counts[name][0] + 1,) * 2 for name in ("air_time", "fall_to_landing")}
    return replace(trial, counts=trial.counts | counts, landing=trial.landing + 4)


def test_every_draw_is_a_jump_with_the_figures_that_it_claims():
    draws = [draw_rules(random.Random(seed)) for seed in range(2000)]
    for rules in draws:
        steps = [after - before for before, after in pairwise((0, *rules.heights))]
        up, still, down = (rules.figures[name] for name in ("rise_to_apex", "apex_hold", "fall_to_landing"))
        assert [(step > 0) - (step < 0) for step in steps] == [1] * up + [0] * still + [-1] * (down + 1)
        assert steps == sorted(steps, reverse=True) and rules.heights[-1] == 0 and steps[-1] <= -3
        assert rules.figures["air_time"] == up + still + down
    assert len({tuple(rules.figures.values()) for rules in draws}) > 1800


def test_a_perfect_reading_passes_and_gives_the_rigs_delay():
    played = next(each for each in map(attempt, range(20)) if each.rules.wind_up)
    result = judged(None, played)
    assert (result.verdict, grades(result), result.count("right")) == ("passed", {}, 8)
    assert {press.grade for press in result.presses} == {"right"}
    assert 41 <= result.delay_ms[0] < result.delay_ms[1] <= 59  # with no wind-up in it


@pytest.mark.parametrize("window", ["coyote", "buffer"])
def test_a_window_that_is_exact_at_another_value_fails(window):
    result = judged(misread(TRIALS, window))
    assert (result.verdict, grades(result)) == ("failed", {window: "wrong"})
    assert {press.true.kind for press in result.presses if press.grade == "wrong"} == {window}


def test_bounds_that_leave_the_truth_out_fail_and_so_does_blaming_the_game():
    few = misread(TRIALS[:-6], by=3)
    assert [(f.status, f.grade) for f in judged(few).figures if f.name == "buffer"] == [("open", "wrong")]
    result = judged([longer(TRIALS[0]), *TRIALS[1:]])
    assert (result.verdict, grades(result)) == ("failed", {"air_time": "wrong", "fall_to_landing": "wrong"})


def test_a_finding_that_the_game_does_not_have_is_wrong():
    held = [replace(longer(trial), held_ms=400) for trial in TRIALS[:5]]
    result = judged([*held, *TRIALS[5:]])
    assert (result.false_findings, result.count("wrong")) == (("hold_length",), 3)


def test_an_open_window_that_holds_the_truth_is_no_pass_and_no_failure():
    blurred = [
        replace(t, offsets=(t.offsets[0], t.offsets[0] + 1)) if t.kind == "coyote" else t for t in TRIALS
    ]
    result = judged(blurred)
    assert (result.verdict, grades(result)) == ("unsettled", {"coyote": "withheld"})
    assert {press.grade for press in result.presses} == {"right", "near"}


def test_no_other_attempt_is_taken_for_this_one_even_under_the_same_rules():
    verdicts = {judged(attempt(seed, PLAYED.rules).trials()).verdict for seed in range(2, 40)}
    assert verdicts == {"other_clip"}


@pytest.mark.parametrize("rate", [0.98, 1.0005, 1.02])
def test_a_clip_is_known_at_a_slightly_wrong_rate_and_from_a_part_of_it(rate):
    times = [rate * time for time in TIMES]
    assert judged(TRIALS, times=times).verdict == "passed"
    result = judged(TRIALS[14:], times=times)
    assert result.verdict == "unsettled"
    assert [press.grade for press in result.presses] == ["missed"] * 14 + ["right"] * 20


def test_a_button_that_is_misread_is_the_rigs_failure_and_not_another_clip():
    chance = random.Random(1)
    result = judged([replace(trial, input=trial.input - chance.randint(0, 70)) for trial in misread(TRIALS)])
    assert (result.verdict, result.press_clock) == ("failed", None)


def test_a_press_that_the_game_never_had_is_listed():
    result = judged([*TRIALS, replace(TRIALS[12], input=TRIALS[12].input + 100, rise=None)])
    assert (result.presses[-1].true, result.presses[-1].grade) == (None, "wrong")


def test_other_play_in_the_clip_is_not_the_rigs_failure():
    after = attempt(2).trials(LEAD_IN + 4 * len(PLAYED.log.gaps))[:6]
    assert judged(TRIALS + after).verdict == "extra_play"
    assert judged(misread(TRIALS) + after).verdict == "failed"
    practice = attempt(2, PLAYED.rules).trials(LEAD_IN + 4 * len(PLAYED.log.gaps))[:6]
    assert judged(TRIALS + practice).verdict == "passed"


def test_a_dropped_frame_excuses_only_the_jump_that_it_is_in():
    first, fifth = (PLAYED.log.presses[at].rise(PLAYED.rules) + PLAYED.rules.landing for at in (0, 4))
    trials = [longer(TRIALS[0]), *TRIALS[1:]]
    assert judged(trials, PLAYED.dropping(first)).verdict == "stuttered"
    assert judged(trials, PLAYED.dropping(fifth)).verdict == "failed"
    assert judged(TRIALS, PLAYED.dropping(first)).verdict == "passed"


def test_too_few_presses_say_nothing_but_what_was_seen_of_the_filming():
    filming = Filming(
        character_px=60, clipped=0.5, contrast=99, movement_px=1, exposure_stops=0, distortion=0
    )
    result = judge(PLAYED.rules, PLAYED.log, replace(PLAYED.reading(TRIALS[:5]), filming=filming), TIMES)
    assert (result.verdict, result.figures) == ("few_presses", ()) and "blown out" in result.advice[0][0]


def test_a_stall_counts_as_the_frames_that_it_lost():
    gaps = list(PLAYED.log.gaps)
    gaps[500] = 1000
    assert not PLAYED.log.stutters
    assert (
        replace(PLAYED.log, gaps=tuple(gaps)).lost_frames,
        replace(PLAYED.log, gaps=tuple(gaps)).stutters,
    ) == (60, True)


LOG = serial.dump(PLAYED.log)
LAST = LOG["presses"][-1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"gaps": [17] * (MAX_FRAMES + 1)}, "length <= 36000"),
        ({"presses": [LAST] * (MAX_PRESSES + 1)}, "length <= 400"),
        ({"presses": []}, "length >= 1"),
        ({"gaps": [-1]}, "gaps"),
        ({"refresh_ms": float("nan")}, "refresh_ms"),
        ({"presses": [LAST, LAST]}, "out of order"),
        ({"dropped": [30_000]}, "past its end"),
        ({"presses": [LAST | {"accepted": True}]}, "does not follow the rules"),
        ({"presses": [LAST | {"offset": None}]}, "does not follow the rules"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(change, cause):
    assert read_log(LOG, PLAYED.rules) == PLAYED.log
    with pytest.raises(BadLog, match=cause):
        read_log(LOG | change, PLAYED.rules)


def test_ten_jumps_of_another_game_in_the_same_rhythm_do_not_judge_the_rig():
    assert judged([longer(trial) for trial in TRIALS[:10]]).verdict == "part_only"


def test_a_clip_that_stops_early_is_not_the_rigs_failure():
    def until(press):
        return judged(TRIALS[:press], times=TIMES[: TRIALS[press].input - 20])

    assert until(20).verdict == "part_only"
    assert [press.grade for press in until(32).presses[-3:]] == ["right", "unfilmed", "unfilmed"]


def test_a_window_that_dropped_frames_kept_open_is_not_the_rigs_doing():
    beyond = [
        at for at, press in enumerate(PLAYED.log.presses) if press.kind == "coyote" and not press.accepted
    ]
    trials = [replace(trial, accepted=None) if at in beyond else trial for at, trial in enumerate(TRIALS)]
    assert judged(trials).verdict == "unsettled"
    assert (
        judged(trials, PLAYED.dropping(*(PLAYED.log.presses[at].frame for at in beyond))).verdict
        == "stuttered"
    )
