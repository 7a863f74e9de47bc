"""The moves that a run can make. `move` is the only place where its state changes."""

from enum import Enum

from django.core.exceptions import ValidationError

from measurements.models import Run

State = Run.State

WORKING = (State.PROBING, State.MEASURING)
UNREVIEWED = tuple(state for state in State if state not in (State.APPROVED, State.REJECTED))
STOPPED = (State.REFUSED, State.FAILED, State.CANCELLED)


class Move(Enum):
    """Each is the states that it may start from, and the state that it ends in. A new run is probing."""

    # By its contributor
    PROBE = (UNREVIEWED, State.PROBING)
    MEASURE = (UNREVIEWED, State.MEASURING)  # also by a worker, after a probe
    CANCEL = (WORKING, State.CANCELLED)
    START_BY_HAND = ((State.NEEDS_MARKS, State.MEASURED, State.CHANGES, *STOPPED), State.BY_HAND)
    SUBMIT = ((State.BY_HAND, State.CHANGES), State.MEASURED)
    # By a worker
    ASK_FOR_RATE = ((State.PROBING,), State.NEEDS_RATE)
    ASK_FOR_MARKS = ((State.PROBING,), State.NEEDS_MARKS)
    RESUME_BY_HAND = ((State.PROBING,), State.BY_HAND)
    FINISH = ((State.MEASURING,), State.MEASURED)
    FINISH_SENT_BACK = ((State.MEASURING,), State.CHANGES)  # only its contributor sends it again
    REFUSE = (WORKING, State.REFUSED)
    FAIL = (WORKING, State.FAILED)
    # By an editor
    APPROVE = ((State.MEASURED,), State.APPROVED)
    ASK_FOR_CHANGES = ((State.MEASURED,), State.CHANGES)
    REJECT = ((State.MEASURED, State.CHANGES, State.APPROVED), State.REJECTED)
    REOPEN = ((State.APPROVED,), State.MEASURED)  # every publication that held it is withdrawn

    def __init__(self, sources: tuple[State, ...], target: State) -> None:
        self.sources, self.target = sources, target


def can(run: Run, step: Move) -> bool:
    return run.state in step.sources


def move(run: Run, step: Move, *, message: str = "", refusal_cause: str = "") -> None:
    """Call with the run's row locked, and then save it. The last state's message and cause are dropped."""
    if not can(run, step):
        raise ValidationError(f"That cannot be done to run {run.pk} now: {run.get_state_display().lower()}.")
    run.state, run.message, run.refusal_cause = step.target, message, refusal_cause
    if step in (Move.ASK_FOR_CHANGES, Move.SUBMIT):
        run.is_sent_back = step == Move.ASK_FOR_CHANGES
