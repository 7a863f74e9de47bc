"""Corrected events, added trials and trials left out, and how they outlast another analysis."""

from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from measurements.engine.results import Reading
from measurements.services import corrections, marking, outcomes, pooling, review, runs
from measurements.services.job_messages import Measured
from tests.support.runs import jumps, measured, presses

pytestmark = pytest.mark.django_db

EVENTS = ("input", "rise", "apex", "fall", "landing")


def air_time(run):
    figure = pooling.pool_for(run).result.figures["air_time"]
    return figure.status, figure.min, figure.max, figure.trials


def trials_of(run):
    return pooling.pool_for(run).run(run.pk).trials


def analyse_again(run, trials, protocol="jump"):
    outcomes.store_analysis(run, Measured("2", {}, Reading(protocol, 60.0, tuple(trials)), 240, 2400))


def add(run, user, trial):
    number = corrections.add_trial(run=run, user=user, kind="jump", frame=trial.input)
    for event in EVENTS[1:]:
        corrections.set_value(run=run, user=user, number=number, event=event, value=getattr(trial, event))
    return number


def test_a_moved_mark_changes_the_figures_and_keeps_who_and_the_engines_value(contributor, editor):
    run = measured(contributor, jumps())
    corrections.set_value(run=run, user=editor, number=1, event="landing", value=120)
    assert air_time(run) == ("disagree", 21, 22, 10)
    [mark] = trials_of(run)[0].corrections
    assert (mark.event, mark.corrected.capture_frame, mark.engine.capture_frame, mark.by) == (
        "landing",
        120,
        116,
        "editor",
    )
    assert mark.at == run.corrections.get().created_at

    corrections.reset_value(run=run, user=contributor, number=1, event="landing")
    assert air_time(run) == ("exact", 21, 21, 10)
    assert run.corrections.count() == 2


def test_corrections_follow_their_trials_through_another_analysis(contributor):
    first, *rest = jumps(11)
    run = measured(contributor, rest)
    corrections.set_value(run=run, user=contributor, number=1, event="landing", value=320)
    corrections.leave_out(run=run, user=contributor, number=2, reason="Blurred.")

    analyse_again(run, [first, *(replace(trial, input=trial.input + 1) for trial in rest)])
    trials = trials_of(run)
    assert [trial.number for trial in trials if trial.corrections] == [2]
    assert trials[1].measured.landing == 320
    assert [(trial.number, trial.left_out) for trial in trials if trial.left_out] == [(3, "Blurred.")]


def test_an_added_trial_counts_once_even_when_the_engine_later_finds_it(contributor):
    *found, missed = jumps()
    run = measured(contributor, found)
    assert add(run, contributor, missed) == 10
    assert air_time(run) == ("exact", 21, 21, 10)
    assert trials_of(run)[9].added_by == "contributor"

    analyse_again(run, [*found, replace(missed, input=None)])
    assert air_time(run) == ("exact", 21, 21, 10)


def test_a_correction_that_no_longer_fits_leaves_its_trial_out_in_the_open(contributor):
    [trial] = jumps(1)
    run = measured(contributor, [trial])
    corrections.set_value(run=run, user=contributor, number=1, event="apex", value=40)
    analyse_again(run, [replace(trial, rise=44)])
    assert "no longer fit" in trials_of(run)[0].left_out


def test_confirmed_flips_outlast_another_analysis(contributor):
    trials = presses("buffer", [2, 3], window=4)
    run = measured(contributor, trials, protocol="buffer", case="changing")
    marking.confirm_flips(run=run, numbers=[2])
    analyse_again(run, [*jumps(1), *trials], "buffer")
    assert [trial.number for trial in trials_of(run) if trial.left_out] == [2]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"action": "move", "trial": 1, "event": "landing", "frame": 50}, "cannot come before the fall"),
        ({"action": "move", "trial": 1, "event": "landing", "frame": 2400}, "from 0 to 2399"),
        ({"action": "move", "trial": 1, "event": "left", "frame": 50}, "no such mark"),
        ({"action": "move", "trial": 1, "event": "anticipation", "frame": -1}, "A wind-up is 0 to"),
        ({"action": "move", "trial": 2, "event": "input", "frame": 21}, "may count only once"),
        ({"action": "move", "trial": 9, "event": "rise", "frame": 50}, "no trial 9"),
        ({"action": "add", "frame": 22}, "Trial 1 is there already"),
        ({"action": "add", "frame": 900, "kind": "coyote"}, "cannot hold"),
        ({"action": "leave_out", "trial": 1, "reason": " "}, "Say why"),
        ({"action": "remove", "trial": 1}, "Leave it out"),
    ],
)
def test_a_faulty_change_is_refused_in_words_and_keeps_nothing(client, contributor, change, words):
    run = measured(contributor, jumps(2))
    client.force_login(contributor)
    answer = client.post(f"/runs/{run.pk}/corrections/", change | {"analysis": run.analysis.pk})
    assert words in answer.json()["error"]
    assert not run.corrections.exists()


def test_a_page_from_before_another_analysis_changes_nothing(client, contributor):
    run = measured(contributor, jumps(2))
    change = {"action": "leave_out", "trial": 1, "reason": "Blurred.", "analysis": run.analysis.pk}
    analyse_again(run, jumps(3))
    client.force_login(contributor)
    assert "Reload" in client.post(f"/runs/{run.pk}/corrections/", change).json()["error"]


def test_only_editors_add_alternatives_and_they_enter_no_figure(contributor, editor):
    run = measured(contributor, jumps())
    with pytest.raises(PermissionDenied):
        corrections.set_alternative(run=run, user=contributor, number=1, event="rise", frame=24)
    corrections.set_alternative(run=run, user=editor, number=1, event="rise", frame=24)
    [pool] = review.approve(runs=[run], editor=editor).snapshot.pools
    [mark] = pool.runs[0].trials[0].alternatives
    assert (mark.label, mark.shift) == ("The start of the jump animation", -2)
    assert pool.result.figures["air_time"].status == "exact"


def test_a_coyote_press_added_by_hand_joins_its_speed(contributor):
    trials = [*jumps(), *presses("coyote", [1, 2, 6], window=4, speed=0.3)]
    run = measured(contributor, trials, protocol="coyote")
    number = corrections.add_trial(run=run, user=contributor, kind="coyote", frame=2200)
    for event, value in {"left": 2200, "rise": 2212, "accepted": 1, "speed": 31}.items():
        corrections.set_value(run=run, user=contributor, number=number, event=event, value=value)
    [part] = pooling.pool_for(run).result.figures["coyote"].parts
    assert (part.trials, part.min, part.max) == (4, 3, 5)
    assert str(trials_of(run)[-1].corrections[-1].corrected) == "0.31 screen widths a second"


def test_a_run_marked_wholly_by_hand_says_so(client, contributor, editor):
    run = measured(contributor, jumps(3, up=4))
    marking.start_by_hand(run=run)
    with pytest.raises(ValidationError, match="at least one trial"):
        runs.submit(run=run)
    for trial in jumps():
        add(run, contributor, trial)
    with pytest.raises(ValidationError, match="not waiting"):
        review.approve(runs=[run], editor=editor)
    runs.submit(run=run)
    assert air_time(run) == ("exact", 21, 21, 10)
    assert "marked by hand" in client.get(review.approve(runs=[run], editor=editor).get_absolute_url()).text
