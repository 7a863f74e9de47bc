"""A correction reaches the trial that its author saw, or none."""

from dataclasses import replace

import pytest

from measurements.engine.results import Reading
from measurements.services import outcomes
from measurements.services.job_messages import Measured
from tests.support.runs import PROBE, jumps, measured

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(contributor):
    return measured(contributor, jumps(1))


@pytest.fixture
def change(client, contributor, run):
    client.force_login(contributor)
    return lambda **fields: client.post(
        f"/api/v1/runs/{run.pk}/corrections/", fields, "application/json"
    ).json()


def trials(reply, *names):
    return [tuple(trial[name] for name in names) for trial in reply["result"]["trials"]]


def test_removing_a_trial_renumbers_no_other(change):
    for frame in (500, 900, 1300):
        change(action="add", frame=frame)
    change(action="remove", trial=2)
    assert "no trial 2" in change(action="leave_out", trial=2, reason="Late.")["detail"]
    reply = change(action="move", trial=3, event="rise", frame=912)
    assert trials(reply, "number", "input", "rise") == [(1, 20, 32), (3, 900, 912), (4, 1300, None)]


def test_a_trial_added_where_one_was_removed_is_another(change):
    [_, (old,)] = trials(change(action="add", frame=500), "id")
    change(action="leave_out", trial_id=old, reason="Late.")
    change(action="remove", trial_id=old)
    assert trials(change(action="add", frame=500), "number", "left_out") == [(1, ""), (3, "")]
    assert "no longer has that trial" in change(action="remove", trial_id=old)["detail"]


def test_an_id_outlasts_an_analysis_that_finds_more(change, run):
    [(found,), (added,)] = trials(change(action="add", frame=1500), "id")
    earlier = replace(jumps(1)[0], input=1, rise=3)
    reading = Reading("jump", 60.0, (earlier, *jumps(2)))
    outcomes.store_analysis(run, Measured("2", {}, reading, PROBE.capture_fps, PROBE.frames))
    change(action="leave_out", trial_id=found, reason="One.")
    reply = change(action="leave_out", trial_id=added, reason="Two.")
    assert trials(reply, "input", "left_out") == [(1, ""), (20, "One."), (220, ""), (1500, "Two.")]


def test_a_trial_cannot_be_moved_into_another(change):
    change(action="add", frame=1)
    assert "one press" in change(action="move", trial=2, event="rise", frame=32)["detail"]
