"""What a correction reaches and what it does not, and how it is taken back."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from measurements.engine.results import SetAside
from measurements.models import Run
from measurements.services import corrections, marking, pooling, review, runs
from tests.measurements.workbench.test_corrections import add, air_time, analyse_again, trials_of
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, presses

pytestmark = pytest.mark.django_db

MIGRATION = "measurements.migrations.0008_scoped_corrections"


def measure_again(run, trials, protocol="jump"):
    Run.objects.filter(pk=run.pk).update(protocol=protocol, state=Run.State.MEASURED)
    analyse_again(run, trials, protocol)
    run.refresh_from_db()


def test_undo_restores_the_mark_that_was_there_before(contributor):
    run = measured(contributor, jumps(1))
    first = {"run": run, "user": contributor, "trial": 1, "event": "landing"}
    for frame in (120, 124, 124):
        corrections.apply(**first, action="move", frame=frame)
    for landing, said in ((120, "Landing put back to frame 120."), (116, "as the engine had it")):
        corrections.apply(**first, action="undo")
        assert trials_of(run)[0].measured.landing == landing
        assert said in run.corrections.last().summary
    assert trials_of(run)[0].corrections == ()
    with pytest.raises(ValidationError, match="Nobody has moved"):
        corrections.apply(**first, action="undo")


def test_undo_never_takes_an_added_trials_input_away(contributor):
    run = measured(contributor, [])
    corrections.add_trial(run=run, user=contributor, kind="jump", frame=20)
    first = {"run": run, "user": contributor, "trial": 1, "event": "input"}
    corrections.apply(**first, action="move", frame=24)
    corrections.apply(**first, action="undo")
    with pytest.raises(ValidationError, match="needs its input"):
        corrections.apply(**first, action="undo")
    assert trials_of(run)[0].measured.input == 20


def test_marks_by_hand_and_corrections_to_the_engine_stay_apart(client, contributor):
    run = measured(contributor, jumps())
    corrections.leave_out(run=run, user=contributor, number=1, reason="Blurred.")
    marking.start_by_hand(run=run)
    add(run, contributor, jumps(1, up=12)[0])
    assert air_time(run) == ("open", 23, 23, 1)

    measure_again(run, jumps())
    assert [(trial.left_out, trial.corrections) for trial in trials_of(run)[:2]] == [
        ("Blurred.", ()),
        ("", ()),
    ]
    assert air_time(run) == ("open", 21, 21, 9)
    client.force_login(contributor)
    assert "Not in use: it was made while marking by hand" in text_of(client.get(f"/runs/{run.pk}/viewer/"))

    marking.start_by_hand(run=run)
    assert air_time(run) == ("open", 23, 23, 1)


def test_an_added_trial_waits_while_the_protocol_cannot_hold_it(contributor):
    run = measured(contributor, jumps(2), protocol="mixed")
    corrections.add_trial(run=run, user=contributor, kind="coyote", frame=900)
    corrections.leave_out(run=run, user=contributor, number=1, reason="Blurred.")
    measure_again(run, jumps(2), "jump")
    assert [trial.left_out for trial in trials_of(run)] == ["Blurred.", ""]
    measure_again(run, jumps(2), "mixed")
    assert [trial.measured.kind for trial in trials_of(run)] == ["jump", "jump", "coyote"]


def test_a_press_that_another_protocol_reads_otherwise_counts_once(contributor):
    first, second = jumps(2)
    run = measured(contributor, [first])
    add(run, contributor, second)
    [early] = presses("buffer", [2], window=4)
    measure_again(run, [first, replace(early, input=second.input + 1)], "mixed")
    assert trials_of(run)[2].left_out == "Hangtime now reads this press as trial 2."
    assert air_time(run)[3] == 1
    corrections.leave_out(run=run, user=contributor, number=2, reason="It is a jump.")
    assert air_time(run)[3] == 2


@pytest.mark.parametrize(
    ("number", "event", "frame", "words"),
    [
        (1, "landing", 316, "Trial 1 would span two jumps: trial 2 rises at frame 232"),
        (2, "input", 5, "Trial 2 would span two jumps: trial 1 rises at frame 32"),
        (2, "landing", 520, "Trial 2 would span two jumps: another is pressed at frame 420"),
    ],
)
def test_a_trial_cannot_span_two_jumps(contributor, number, event, frame, words):
    run = measured(contributor, jumps(2), play=[SetAside(420, "running", "A running jump.")])
    with pytest.raises(ValidationError, match=words):
        corrections.set_value(run=run, user=contributor, number=number, event=event, value=frame)
    assert not run.corrections.exists()
    corrections.set_value(
        run=run, user=contributor, number=1, event="landing", value=225
    )  # a quick second press


def test_a_jump_that_is_left_out_no_longer_times_the_delay(contributor):
    run = measured(contributor, [], protocol="buffer", case="none")
    good, late = jumps(2)
    add(run, contributor, good)
    number = corrections.add_trial(run=run, user=contributor, kind="buffer", frame=90)
    for event, value in {"landing": 116, "accepted": 0}.items():
        corrections.set_value(run=run, user=contributor, number=number, event=event, value=value)
    alone = trials_of(run)[1].measured.offsets
    slow = add(run, contributor, replace(late, input=late.input - 16))
    assert trials_of(run)[1].measured.offsets != alone
    corrections.leave_out(run=run, user=contributor, number=slow, reason="The game stalled.")
    assert trials_of(run)[1].measured.offsets == alone


def changing(user):
    early = [
        replace(trial, input=900 + trial.offsets[0] * 100) for trial in presses("buffer", (1, 2), window=4)
    ]
    return measured(user, [*jumps(1), *early], protocol="buffer", case="changing")


def counted(run):
    return [
        trial.number for trial in trials_of(run) if trial.measured.kind == "buffer" and not trial.left_out
    ]


def test_a_press_added_to_a_changing_run_counts_once_it_is_ticked(client, contributor):
    run = changing(contributor)
    corrections.add_trial(run=run, user=contributor, kind="buffer", frame=90)
    client.force_login(contributor)
    page = text_of(client.get(run.get_absolute_url()))
    assert counted(run) == []
    assert "3 trials are left out" in page
    assert "No press counts until its change of direction is confirmed" in page
    assert "was found" not in page
    assert "No press was buffered" not in page

    client.post(f"/runs/{run.pk}/flips/", {"trials": [2, 4]})
    assert counted(run) == [2, 4]
    client.put(f"/api/v1/runs/{run.pk}/flips/", {"trials": [3]}, "application/json")
    assert counted(run) == [3]
    assert client.put(f"/api/v1/runs/{run.pk}/flips/", {"trials": [1]}, "application/json").status_code == 400


def test_an_editor_confirms_the_flip_of_a_press_that_they_add_to_an_approved_run(contributor, editor):
    run = changing(contributor)
    corrections.apply(run=run, user=contributor, action="flip", trial=2, flipped=True)
    review.approve(runs=[run], editor=editor)
    number = corrections.add_trial(run=run, user=editor, kind="buffer", frame=90)
    corrections.apply(run=run, user=editor, action="flip", trial=number, flipped=True)
    assert counted(run) == [2, 4]
    with pytest.raises(ValidationError, match="approved"):
        corrections.apply(run=run, user=editor, action="flip", trial=2, flipped=False)


def test_a_window_whose_presses_are_all_left_out_says_so(contributor):
    run = measured(contributor, presses("coyote", [1], window=4), protocol="coyote")
    corrections.leave_out(run=run, user=contributor, number=1, reason="A slip.")
    assert "was found" not in pooling.pool_for(run).result.figures["coyote"].needs


def test_a_private_run_is_in_no_pool_that_an_editor_can_open(contributor):
    sent, private = measured(contributor, jumps(2)), measured(contributor, jumps(3))
    Run.objects.filter(pk=private.pk).update(is_private=True)
    private.refresh_from_db()
    assert (air_time(sent)[3], air_time(private)[3]) == (2, 5)


def test_corrections_from_before_the_upgrade_count_as_they_did(contributor, editor):
    run = changing(contributor)
    marking.start_by_hand(run=run)
    corrections.add_trial(run=run, user=contributor, kind="buffer", frame=90)
    runs.submit(run=run)
    review.approve(runs=[run], editor=editor)
    corrections.add_trial(run=run, user=editor, kind="buffer", frame=290)
    run.corrections.update(by_hand=False)  # as the new columns begin

    import_module(MIGRATION).keep_meanings(apps, None)
    assert (len(trials_of(run)), counted(run)) == (2, [1])
    assert [each.has_old_rules for each in run.corrections.all()] == [True, False]
