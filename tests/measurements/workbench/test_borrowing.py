"""A run that borrows a walk-off is read again, by an engine that may sort its presses otherwise."""

from dataclasses import replace

import pytest

from measurements.engine import serial
from measurements.engine.observation import CaptureFacts, Observation, Track
from measurements.engine.results import LedgeStill, Reading
from measurements.models import Analysis
from measurements.services import corrections, pooling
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
    monkeypatch.setattr("measurements.engine.trials.read_trials", lambda observation, others: today)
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
