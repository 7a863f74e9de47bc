"""What a person tells Hangtime of a capture: its marks, its rate, its flips, or that they will time it."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from measurements.engine import serial
from measurements.engine.setup import Marks, Setup
from measurements.engine.setup.file import check_fits
from measurements.models import Job, Run
from measurements.services import catalogue, flips, outcomes, pooling, rate_checks
from measurements.services.details import check_setup_matches, is_same_rate, move_to_rate
from measurements.services.run_states import Move, can, move
from measurements.services.runs import keep_marks, lock_for_change, restart, save_checked


@transaction.atomic
def find_marks(*, run: Run, given: Marks) -> None:
    """Look for the marks that `given` leaves out, and measure. Raises Refusal as `set_setup` does."""
    lock_for_change(run)
    check_setup_matches(run, given)
    if (probe := run.probe) and probe.frames:
        check_fits(given, probe.width, probe.height, probe.frames)
    same_rate = given.capture_fps in (None, run.capture_fps)
    keep_marks(run, given)
    rate_checks.set_capture_rate(run, given.capture_fps or run.capture_fps)
    restart(run, Job.Kind.MEASURE if probe and probe.usable and same_rate else Job.Kind.PROBE)


@transaction.atomic
def set_setup(*, run: Run, setup: Setup, adopt_rate: bool = False) -> None:
    """Measure with these marks. Raises Refusal, and changes nothing, if they do not fit.

    With `adopt_rate`, another game rate moves the run to the configuration that has that rate.
    """
    lock_for_change(run)
    same_rate = setup.capture_fps in (None, run.capture_fps)
    with catalogue.leaving(run):
        if adopt_rate and not is_same_rate(setup.game_fps, run.configuration.game_fps):
            move_to_rate(run, setup.game_fps)
            same_rate = False
        check_setup_matches(run, setup)
        probe = run.probe
        if probe and probe.frames:
            check_fits(setup, probe.width, probe.height, probe.frames)
        run.setup_data, run.find_marks, run.given_marks = serial.dump(setup), False, None
        rate_checks.set_capture_rate(run, setup.capture_fps or run.capture_fps)
        restart(run, Job.Kind.MEASURE if probe and probe.usable and same_rate else Job.Kind.PROBE)


@transaction.atomic
def state_capture_rate(*, run: Run, capture_fps: float | None) -> None:
    lock_for_change(run)
    rate_checks.set_capture_rate(run, capture_fps)
    restart(run, Job.Kind.PROBE)


def can_start_by_hand(run: Run) -> bool:
    return _suits_timing_by_hand(run) and not rate_checks.objection_to_timing_by_hand(run)


def why_not_by_hand(run: Run) -> str:
    """Empty unless the run's rates are all that stands in the way."""
    return rate_checks.objection_to_timing_by_hand(run) if _suits_timing_by_hand(run) else ""


def _suits_timing_by_hand(run: Run) -> bool:
    is_usable = bool(run.video and run.probe_data and run.probe_data["usable"])
    return (
        is_usable
        and not run.is_check
        and can(run, Move.START_BY_HAND)
        and not (run.has_trials and run.analysis.by_hand)
    )


@transaction.atomic
def start_by_hand(*, run: Run) -> None:
    """Set the engine's trials and their corrections aside. Marking the screen again brings them back."""
    lock_for_change(run)
    if objection := why_not_by_hand(run):
        raise ValidationError(objection)
    if not (can_start_by_hand(run) and run.probe):
        raise ValidationError("Only a readable capture, filmed fast enough, can be marked by hand.")
    outcomes.store_analysis(run, outcomes.nothing_observed(run, run.probe), by_hand=True)
    run.setup_data, run.find_marks, run.given_marks = None, False, None
    move(run, Move.START_BY_HAND)
    save_checked(run)


@transaction.atomic
def confirm_flips(*, run: Run, numbers: Collection[int]) -> None:
    """These trials, and no others, had the direction flipped between press and landing."""
    lock_for_change(run)
    if not (run.needs_flips_confirmed and run.has_trials):
        raise ValidationError("Only a measured run in which the direction changes has changes to confirm.")
    replayed = pooling.replayed(run)
    unticked = {flip.trial.number: False for flip in flips.flips_of(run, replayed)}
    flips.store_flips(run, replayed, unticked | dict.fromkeys(numbers, True))
