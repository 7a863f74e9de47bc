"""A run that borrows a walk-off, or whose own is left out, is read again."""

from dataclasses import replace

import pytest

from measurements.engine import serial
from measurements.engine.observation import CaptureFacts, Observation, Track
from measurements.engine.results import LedgeStill, Reading
from measurements.engine.trials import read_trials
from measurements.models import Analysis, FrameTimes, Run
from measurements.services import corrections, outcomes, pooling, review
from measurements.services.job_messages import Measured
from tests.measurements.engine.measuring import watch
from tests.measurements.workbench.test_mixed import SETUP
from tests.support.runs import jumps, measured, presses

pytestmark = pytest.mark.django_db

LEDGE = LedgeStill(70, ((200, 100), (200, 160)), None, 1.0)
TRACK = Track(*[()] * 12)
BLANK = Observation(SETUP, CaptureFacts(240, 1, 1, 1, "tag"), 60, 0, (1, 1), (1, 1), 0, (), (), TRACK)


@pytest.mark.parametrize(("borrower", "lender"), [("coyote", "mixed"), ("mixed", "coyote")])
def test_stored_trials_keep_their_numbers_and_corrections(contributor, monkeypatch, borrower, lender):
    placed = presses("coyote", (1, 2, 3, 4), window=4, speed=0.5)
    stored = [*jumps(2), *(replace(trial, offsets=()) for trial in placed[:3])]
    run = measured(contributor, stored, protocol=borrower)
    corrections.leave_out(run=run, user=contributor, number=1, reason="A tap.")
    corrections.leave_out(run=run, user=contributor, number=4, reason="A slip.")
    ids = pooling.replayed(run).ids

    # Today the first jump and the first press are set aside, and there is one more press.
    today = Reading(borrower, 60.0, (jumps(2)[1], *placed[1:]), has_boundary=True)
    monkeypatch.setattr("measurements.engine.trials.read_trials", lambda *given: today)
    measured(contributor, [], protocol=lender, ledge=LEDGE)
    Analysis.objects.update(observation=serial.dump(BLANK))

    pooled = pooling.pool_for(run).run(run.pk)
    assert pooled.borrows_boundary
    assert [(trial.measured.input, trial.measured.offsets, trial.left_out) for trial in pooled.trials] == [
        (20, (), "A tap."),
        (220, (), ""),
        (3000, (), ""),
        (3200, (2,), "A slip."),
        (3400, (3,), ""),
    ]
    assert pooling.replayed(run).ids == ids


def filmed_run(user, **options):
    """The engine's own reading of a simulated film, which is observed once for all these tests."""
    observation, _ = watch("coyote", speeds=(2,), **options)
    run = measured(user, [], protocol="coyote")
    reading, capture = read_trials(observation), observation.capture
    outcomes.store_analysis(
        run, Measured("3", serial.dump(observation), reading, capture.fps, capture.frames)
    )
    FrameTimes.objects.filter(run=run).update(packed=FrameTimes.pack(observation.frame_times))
    Run.objects.filter(pk=run.pk).update(probe_data=run.probe_data | {"frames": capture.frames})
    run.refresh_from_db()
    return run


def window(run):
    figure = pooling.pool_for(run).result.figures["coyote"]
    return figure.min, figure.max, figure.trials


def of_kind(run, kind):
    return next(trial for trial in pooling.replayed(run).trials if trial.measured.kind == kind)


def test_a_walk_off_that_is_left_out_sets_no_boundary_here_or_where_it_is_borrowed(client, contributor):
    lender, borrower = filmed_run(contributor, trials=4), filmed_run(contributor, creep=False, trials=6)
    assert window(lender) == (5, 5, 10)
    press = of_kind(lender, "coyote")

    client.force_login(contributor)
    change = {"action": "leave_out", "trial": of_kind(lender, "walk_off").number, "reason": "It slid off."}
    client.post(f"/api/v1/runs/{lender.pk}/corrections/", change, "application/json")
    pool = pooling.pool_for(borrower)
    assert window(lender) == window(borrower) == (None, None, 0)
    assert "A walk-off is needed" in pool.result.figures["coyote"].needs
    assert [(run.ledge, run.borrows_boundary) for run in pool.runs] == [(None, False)] * 2
    assert [item.have for item in pool.result.checklist if item.key == "walk_off"] == [0]

    left = {"run": lender, "user": contributor, "number": press.number, "event": "left"}
    corrections.set_value(**left, value=press.measured.left)
    assert set(press.measured.offsets) <= set(of_kind(lender, "coyote").measured.offsets)
    corrections.reset_value(**left)

    filmed_run(contributor, trials=4)
    assert window(lender) == (5, 5, 14)
    assert pooling.pool_for(lender).run(lender.pk).borrows_boundary
    corrections.count_again(run=lender, user=contributor, number=change["trial"])
    assert pooling.pool_for(lender).run(lender.pk).ledge


def test_a_published_boundary_is_lent_until_the_next_version(contributor, editor):
    lender = filmed_run(editor, trials=4)
    review.approve(runs=[lender], editor=editor, own_runs=True)
    borrower = filmed_run(contributor, creep=False, trials=6)
    corrections.leave_out(run=lender, user=editor, number=of_kind(lender, "walk_off").number, reason="Slid.")
    assert (window(lender)[2], window(borrower)[2]) == (0, 10)
    lender.corrections.update(has_old_rules=True)
    assert window(lender)[2] == 4
