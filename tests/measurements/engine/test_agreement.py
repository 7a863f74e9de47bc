import random
import statistics
from dataclasses import replace

import pytest

from measurements.engine.agreement import agree
from measurements.engine.observation import Filming
from measurements.engine.results import OddStep, Quantity, Reading, Trial

PERIOD = 1000 / 60


def jump(number=0, *, rise=14, hold=1, fall=13, **changes):
    counts = {"anticipation": 0, "rise_to_apex": rise, "apex_hold": hold, "fall_to_landing": fall}
    counts["air_time"] = rise + hold + fall
    trial = Trial(
        "jump",
        input=100 * number,
        counts={name: (count, count) for name, count in counts.items()},
        response_ms=42 + 1.7 * (number % 10),
        response_doubt_ms=2.1,
        held_ms=400 + 7 * (number * 3 % 10),
        heights=(0, 1, 0),
        speed=0,
    )
    return replace(trial, **changes)


def jumps(*trials, **facts):
    return agree([Reading("jump", 60, tuple(trials), **facts)])


def presses(kind, text, **facts):
    """`5+` is accepted at 5, and `5/6-` refused at 5 or 6."""
    return [
        Trial(
            kind, input=at, offsets=tuple(map(int, word[:-1].split("/"))), accepted=word[-1] == "+", **facts
        )
        for at, word in enumerate(text.split())
    ]


def buffer(text, case="none"):
    return Reading("buffer", 60, tuple(presses("buffer", text)), case=case)


def coyote(*by_speed):
    trials = [trial for speed, text in by_speed for trial in presses("coyote", text, speed=speed)]
    return agree([Reading("coyote", 60, tuple(trials), has_boundary=True)])


def said(figure):
    return figure.status, figure.min, figure.max


def causes(result):
    return [finding.cause for finding in result.findings]


CLOSED = "2+ 3+ 4+ 5+ 5+ 6- 6- 7- 8- 9-"


def test_ten_agreeing_jumps_are_exact_and_nine_are_not():
    ten, nine = jumps(*map(jump, range(10))), jumps(*map(jump, range(9)))
    assert {name: said(figure) for name, figure in ten.figures.items()} == {
        "input_to_rise": ("exact", 3, 3),
        "anticipation": ("exact", 0, 0),
        "rise_to_apex": ("exact", 14, 14),
        "apex_hold": ("exact", 1, 1),
        "fall_to_landing": ("exact", 13, 13),
        "air_time": ("exact", 28, 28),
    }
    assert ten.figures["air_time"].min_ms == 466.7
    assert (ten.figures["input_to_rise"].min_ms, ten.figures["input_to_rise"].max_ms) == (42, 57.3)
    assert {figure.status for figure in nine.figures.values()} == {"open"}
    assert "1 more jump" in nine.figures["air_time"].needs


def test_jumps_pool_across_runs_whose_characters_stand_on_other_rows():
    low = [replace(trial, response_ms=trial.response_ms + 9) for trial in map(jump, range(5, 10))]
    runs = [
        Reading("jump", 60, tuple(map(jump, range(5))), row_ms=-4),
        Reading("jump", 60, tuple(low), row_ms=5),
    ]
    assert said(agree(runs).figures["input_to_rise"]) == ("exact", 3, 3)


def test_one_odd_trial_is_never_outvoted():
    result = jumps(*map(jump, range(30)), jump(4, fall=14))
    assert said(result.figures["air_time"]) == ("disagree", 28, 29)
    assert result.figures["air_time"].values == ((28, 30), (29, 1))
    assert result.figures["rise_to_apex"].status == "exact"
    assert causes(result) == ["unknown"]
    assert "Air time: 29 frames in 1 trial (pressed at capture frame 400)" in result.findings[0].evidence


def test_an_unsettled_trial_does_not_count_toward_the_ten():
    blurred = jump(9, counts=jump().counts | {"apex_hold": (0, 2)})
    result = jumps(*map(jump, range(9)), blurred)
    assert said(result.figures["apex_hold"]) == ("open", 0, 2)
    assert result.figures["air_time"].status == "exact"


def test_a_delay_near_a_whole_frame_is_open_with_its_milliseconds():
    figure = jumps(*(jump(n, response_ms=50.2 + 1.7 * n) for n in range(10))).figures["input_to_rise"]
    assert (*said(figure), figure.min_ms, figure.max_ms) == ("open", 3, 4, 50.2, 65.5)


def test_hold_length():
    result = jumps(*(jump(n, rise=9 + n // 2, held_ms=90 + 20 * n) for n in range(10)))
    assert causes(result) == ["hold_length"]
    assert "Rise to apex: 9 frames in 2 trials, held 90 to 110 ms" in result.findings[0].evidence


def test_the_shortest_of_like_holds_is_no_trend():
    assert causes(jumps(*map(jump, range(1, 10)), jump(0, rise=13))) == ["unknown"]


def test_a_skipping_jump_is_not_put_down_to_its_hold():
    odd = jump(4, fall=4, held_ms=700, odd_steps=(OddStep(17, 2),))
    result = jumps(*map(jump, range(10)), odd)
    assert (causes(result), result.figures["air_time"].status) == (["dropped_frames"], "open")


def test_one_value_seen_with_two_bounds_makes_no_trend():
    blurred = jump(0, counts=jump().counts | {"air_time": (28, 29)})
    assert causes(jumps(blurred, *map(jump, range(1, 10)), jump(4, fall=4, held_ms=472))) == ["unknown"]


def test_speed():
    result = jumps(*(jump(n, rise=14 + 2 * (n % 2), speed=0.4 * (n % 2)) for n in range(10)))
    assert causes(result) == ["speed"]


@pytest.mark.parametrize(
    ("odd", "cause", "status"),
    [
        ({"doubts": ("dropped_frames",)}, "dropped_frames", "open"),
        ({"odd_steps": (OddStep(5, 2),)}, "dropped_frames", "open"),
        ({"odd_steps": (OddStep(5, 0),)}, "dropped_frames", "disagree"),  # a stall is the game's
        ({"doubts": ("tracking",)}, "tracking", "open"),
    ],
)
def test_odd_trials_that_were_badly_seen(odd, cause, status):
    result = jumps(*map(jump, range(10)), jump(4, rise=15, **odd))
    assert (causes(result), result.figures["air_time"].status) == ([cause], status)


def test_input_jitter():
    result = jumps(*(jump(n, response_ms=42 + 4 * n) for n in range(10)))
    assert said(result.figures["input_to_rise"]) == ("disagree", 3, 5)
    assert (causes(result), result.figures["air_time"].status) == (["input_jitter"], "exact")


@pytest.mark.parametrize(
    ("late", "facts", "status"),
    [
        (1, {}, "disagree"),
        (1, {"shared_doubt_ms": 4}, "open"),
        (4, {"shared_doubt_ms": 4}, "disagree"),
        (4, {"filming": Filming(60, 0, 120, 1, 0, 0, is_cap_hidden=True)}, "open"),
    ],
    ids=["a lamp", "one press under a thumb", "many under a thumb", "a hidden cap"],
)
def test_a_thumb_that_may_be_mistimed_is_no_jitter(late, facts, status):
    result = jumps(*(jump(n, response_ms=42 + n + 30 * (n < late)) for n in range(10)), **facts)
    figure = result.figures["input_to_rise"]
    assert figure.status == status and figure.min <= 3 <= figure.max
    assert ("input_jitter" in causes(result)) == (status == "disagree")


def test_no_bounds_are_given_when_the_character_was_mostly_lost():
    lost = [Trial("jump", input=100 * n, doubts=("tracking",)) for n in range(2, 10)]
    figure = jumps(jump(0), jump(1), *lost).figures["air_time"]
    assert said(figure) == ("open", None, None) and "lost" in figure.needs


def test_jitter_is_not_claimed_when_the_arc_is_unsteady_too():
    result = jumps(*(jump(n, fall=13 + n % 2, response_ms=42 + 4 * n) for n in range(10)))
    assert causes(result) == ["unknown"]


@pytest.mark.parametrize(("beat", "share", "rate"), [(6, 0, 50), (5, 2, 72), (3, 0.5, 100), (2, 0.5, 90)])
def test_timestep_reports_the_rate(beat, share, rate):
    def steps(phase):
        return tuple(OddStep(n, share) for n in range(2 + phase % beat, 26, beat) if not 11 < n < 17)

    result = jumps(*(jump(n, fall=13 + n % 2, odd_steps=steps(n)) for n in range(10)))
    [finding] = result.findings
    assert (finding.cause, finding.physics_hz) == ("timestep", rate)
    assert finding.figures == ("fall_to_landing", "air_time")


def test_stalls_at_no_beat_are_not_a_timestep():
    places = [(3, 10), (4, 21), (2, 7), (6, 19), (5, 9), (3, 22), (8, 19)]
    stalled = [
        jump(n, rise=16, odd_steps=tuple(OddStep(at, 0) for at in ats)) for n, ats in enumerate(places)
    ]
    assert causes(jumps(*stalled, jump(8), jump(9))) == ["dropped_frames"]


def test_a_file_cut_short_is_a_finding():
    assert causes(jumps(*map(jump, range(10)), cut_short=True)) == ["cut_short"]


@pytest.mark.parametrize(
    ("text", "expected", "needs"),
    [
        (CLOSED, ("exact", 5, 5), ""),
        ("2+ 3+ 4+ 5+ 4/5+ 6- 6/7- 7- 8- 9-", ("exact", 5, 5), ""),
        ("0+ 0+ 1- 1- 2- 2- 3- 4- 5- 6-", ("exact", 0, 0), ""),
        ("2+ 3+ 4+ 5+ 5+ 8- 8- 9- 9- 9-", ("open", 5, 7), "presses 6 or 7 frames before landing"),
        ("2+ 3+ 4+ 4+ 5+ 6- 6- 7- 8- 9-", ("open", 5, 5), "twice. Add presses 5 frames before"),
        ("5+ 5+ 6- 6-", ("open", 5, 5), "6 more presses"),
        ("2+ 3+ 4+ 5/6+ 5/6+ 6- 6- 7- 8- 9-", ("open", 4, 5), "between two frames"),
        ("2+ 3+ 4+ 5+ 5+ 5/6- 5/6- 7- 8- 9-", ("open", 5, 6), "between two frames"),
        ("1+ 2+ 3+ 4+ 5+ 5+ 5+ 6+ 6+ 6+", ("open", 6, None), "No limit was found"),
        ("2+ 5+ 8+ 9+ 12+ 14+ 15+ 17+ 18+ 18+", ("open", 18, None), "may keep a held press for ever"),
        ("1- 1- 1- 2- 2- 3- 4- 5- 6- 7-", ("exact", 0, 0), ""),
        ("-2/-1+ -1/0+ 0+ 1- 1- 2- 3- 4- 5- 6-", ("open", 0, 0), "2 more presses"),
        ("1- 2- 2- 2- 2- 3- 4- 5- 6- 7-", ("open", 0, 0), "twice. Add presses 1 frame before"),
        ("3- 3- 3- 4- 4- 4- 4- 5- 6- 7-", ("open", 0, 2), "Every press was refused"),
        ("", ("open", 0, None), "No press before a landing was found"),
        ("2+ 3+ 4+ 5+ 6+ 6- 6- 7- 8- 9-", ("disagree", 5, 6), ""),
    ],
)
def test_a_window(text, expected, needs):
    figure = agree([buffer(text)]).figures["buffer"]
    assert said(figure) == expected
    assert needs in figure.needs and bool(needs) == bool(figure.needs)


def test_a_case_that_refuses_everything_is_not_called_a_window_of_nothing():
    figure = agree([buffer("1- 1- 1- 2- 2- 3- 4- 5- 6- 7-", "changing")]).figures["buffer"]
    assert said(figure) == ("open", 0, 0)


@pytest.mark.parametrize(
    ("text", "after_a_ledge", "before_landing"),
    [
        ("1+ 1+ 2+ 2+ 3+ 3+ 4+ 9-", "later", "earlier"),
        ("2+ 8- 9- 9- 10- 11- 11-", "earlier", "later"),
        ("3+ 4+ 5+ 7- 7- 8-", "same", "same"),
    ],
)
def test_an_open_window_says_which_way_to_aim(text, after_a_ledge, before_landing):
    figures = coyote((0.5, text)).figures["coyote"], agree([buffer(text)]).figures["buffer"]
    assert [figure.advice.aim for figure in figures] == [after_a_ledge, before_landing]
    assert all(f"about {figure.advice.presses} more presses" in figure.needs for figure in figures)


def test_the_advised_count_is_about_what_it_takes():
    chance, advised, taken = random.Random(1), [], []
    for _ in range(60):
        offsets = [round(chance.gauss(5.5, 2)) for _ in range(80)]
        words = [f"{offset}{'+' if offset <= 5 else '-'}" for offset in offsets if offset > 0]
        figures = (
            agree([buffer(" ".join(words[:count]))]).figures["buffer"] for count in range(8, len(words))
        )
        advised.append(next(figures).advice.presses)
        taken.append(next(more for more, figure in enumerate(figures, 1) if figure.status == "exact"))
    assert 0.3 < statistics.fmean(more <= said for more, said in zip(taken, advised, strict=True)) < 0.85


def test_no_more_presses_are_asked_for_where_the_ledge_is_what_is_unsure():
    trials = presses("coyote", "3/4+ 4/5+ 5/6+ 5/6+ 5/6+ 6/7- 6/7- 6/7- 7/8- 8/9-", slack={"left": (0, 1)})
    figure = agree([Reading("coyote", 60, tuple(trials), has_boundary=True)]).figures["coyote"]
    assert (figure.status, figure.advice) == ("open", None)
    assert "Creep off the ledge again" in figure.needs


def test_motion_holds_every_trial_of_every_run_that_was_well_seen():
    low, high, lost = (
        jump(motion={"jump_height": span}) for span in ((0.26, 0.27), (0.265, 0.28), (0.1, 0.9))
    )
    runs = [
        Reading("jump", 60, (low, replace(lost, doubts=("tracking",)))),
        Reading("mixed", 60, (high,)),
        Reading("buffer", 60, (lost,), case="none"),
    ]
    assert agree(runs).motion == {"jump_height": Quantity(0.26, 0.28, "screen heights", 2)}


def test_gravity_is_not_given_where_few_jumps_fit_a_parabola():
    fitted = jump(motion={"jump_height": (0.26, 0.27), "gravity_up": (9, 10)})
    assert set(jumps(fitted, *[jump(motion={"jump_height": (0.26, 0.27)})] * 3).motion) == {"jump_height"}


def test_two_runs_close_a_window_that_neither_can():
    assert said(agree([buffer("2+ 5+ 5+ 8- 9-"), buffer("3+ 4+ 6- 6- 7-")]).figures["buffer"]) == (
        "exact",
        5,
        5,
    )


def test_a_buffer_that_needs_the_button_held():
    held = presses("buffer", "4+ 5+ 5+ 6- 6-", held_ms=300) + presses("buffer", "3- 4-", held_ms=40)
    assert causes(agree([Reading("buffer", 60, tuple(held), case="none")])) == ["hold_length"]


@pytest.mark.parametrize(
    ("kind", "odd", "facts"),
    [
        ("buffer", "4-", {"held_ms": 40}),
        ("buffer", "3- 4-", {"held_ms": 150}),  # still down at the landing
        ("coyote", "3- 4-", {"held_ms": 60}),
        ("buffer", "4-", {"speed": 0.1}),
    ],
)
def test_a_window_is_not_put_down_to_one_press_or_to_a_release_that_came_after_the_refusal(kind, odd, facts):
    usual = {"held_ms": 300, "speed": 0.4}
    trials = presses(kind, "4+ 5+ 5+ 6- 6-", **usual) + presses(kind, odd, **usual | facts)
    reading = Reading(kind, 60, tuple(trials), has_boundary=True, case="none" if kind == "buffer" else None)
    assert causes(agree([reading])) == ["unknown"]


def test_a_case_that_refuses_what_none_accepts_is_discarded():
    refused = buffer("1- 2- 3- 4- 5- 5- 6- 7- 8- 9-", "changing")
    alone, pooled = agree([refused]), agree([refused, buffer(CLOSED)])
    assert (alone.figures["buffer"].status, causes(alone)) == ("open", [])
    assert [(part.label, part.discarded) for part in pooled.figures["buffer"].parts] == [
        ("none", False),
        ("changing", True),
    ]
    assert said(pooled.figures["buffer"]) == ("exact", 5, 5)
    [report] = pooled.findings
    assert report.cause == "discarded"
    assert all(
        words in report.message for words in ("To reproduce", "5 frames (83 ms)", "Expected", "Actual")
    )


@pytest.mark.parametrize(
    "text",
    ["1- 2- 3- 4- 5- 5- 6- 7- 8-", "4- 5- 6- 6- 6- 7- 7- 8- 8- 9-", "1+ 2- 3- 4- 5- 5- 5- 4- 3- 2- 2-"],
)
def test_too_little_to_call_a_case_discarded(text):
    assert "discarded" not in causes(agree([buffer(CLOSED), buffer(text, "away")]))


def test_buffer_delay_needs_five():
    def delay(count):
        accepted = presses("buffer", "3+ " * count, counts={"buffer_delay": (2, 2)})
        return said(agree([Reading("buffer", 60, tuple(accepted), case="none")]).figures["buffer_delay"])

    assert (delay(4), delay(5)) == (("open", 2, 2), ("exact", 2, 2))


def test_coyote_windows_that_differ_by_speed_are_a_range():
    result = coyote((0.2, "1+ 2+ 2+ 3+ 3+ 4- 4- 5- 6- 7-"), (0.4, CLOSED), (0.6, CLOSED))
    figure = result.figures["coyote"]
    assert said(figure) == ("range", 3, 5)
    assert [(part.label, part.min) for part in figure.parts] == [("slow", 3), ("medium", 5), ("fast", 5)]
    assert causes(result) == ["speed"]
    assert {item.key: item.missing == "" for item in result.checklist} == {
        "jumps": False,
        "walk_off": True,
        "speeds": True,
        "cases": False,
    }


def test_an_open_speed_says_which_presses_would_close_it():
    figure = coyote((0.2, CLOSED), (0.6, "2+ 5+ 5+ 8-")).figures["coyote"]
    assert said(figure) == ("open", 5, 7)
    assert "6 or 7 frames after the ledge, at the fast speed" in figure.needs


def test_a_stray_speed_is_listed_and_counts_only_if_it_contradicts():
    fits, clashes = coyote((0.4, CLOSED), (0.2, "3+")), coyote((0.4, CLOSED), (0.2, "3-"))
    assert [part.label for part in fits.figures["coyote"].parts] == ["stray", "one speed"]
    assert (said(fits.figures["coyote"]), said(clashes.figures["coyote"])) == (
        ("exact", 5, 5),
        ("open", 0, 5),
    )


def test_coyote_with_no_walk_off_asks_for_one():
    figure = agree([Reading("coyote", 60, (Trial("coyote", input=9, accepted=True),))]).figures["coyote"]
    assert said(figure) == ("open", None, None)
    assert "walk-off is needed" in figure.needs
