import pytest
from django.core.exceptions import ValidationError

from measurements.models import Run
from measurements.services.run_states import Move, can, move


def reachable(start):
    found = {start}
    while more := {step.target for step in Move if found & {*step.sources}} - found:
        found |= more
    return found


def test_every_state_can_be_reached_and_only_rejection_is_final():
    assert reachable(Run().state) == set(Run.State)
    assert [state for state in Run.State if "approved" not in reachable(state)] == ["rejected"]


def test_no_two_moves_are_the_same():
    assert len(Move) == len(Move.__members__)  # an Enum would make the second an alias of the first


def test_only_an_editor_moves_an_approved_run():
    assert [step for step in Move if can(Run(state="approved"), step)] == [Move.REJECT, Move.REOPEN]


def test_a_move_drops_what_was_said_of_the_last_state():
    run = Run(state="refused", message="No button.", refusal_cause="no_input")
    move(run, Move.MEASURE)
    assert (run.state, run.message, run.refusal_cause) == ("measuring", "", "")


def test_a_move_that_the_table_lacks_changes_nothing():
    run = Run(pk=7, state="refused", message="No button.")
    with pytest.raises(ValidationError, match="cannot be done to run 7 now: cannot be measured"):
        move(run, Move.APPROVE)
    assert (run.state, run.message) == ("refused", "No button.")
