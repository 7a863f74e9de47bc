"""What a person tells Hangtime of a capture: its marks, its rate, its flips, or that they will time it."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from measurements.engine import serial
from measurements.engine.setup import Marks, Setup
from measurements.engine.setup.file import check_fits
from measurements.models import Job, Run
from measurements.services import outcomes
from measurements.services.catalogue import at_rate
from measurements.services.details import check_setup_matches, file_under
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
    run.capture_fps = given.capture_fps or run.capture_fps
    restart(run, Job.Kind.MEASURE if probe and probe.usable and same_rate else Job.Kind.PROBE)


@transaction.atomic
def set_setup(*, run: Run, setup: Setup, adopt_rate: bool = False) -> None:
    """Measure with these marks. Raises Refusal, and changes nothing, if they do not fit.

    With `adopt_rate`, another game rate moves the run to the configuration that has that rate.
    """
    lock_for_change(run)
    same_rate = setup.capture_fps in (None, run.capture_fps)
    if adopt_rate and setup.game_fps != run.configuration.game_fps:
        file_under(run, at_rate(run, setup.game_fps))
        same_rate = False
    check_setup_matches(run, setup)
    probe = run.probe
    if probe and probe.frames:
        check_fits(setup, probe.width, probe.height, probe.frames)
    run.setup_data, run.find_marks, run.given_marks = serial.dump(setup), False, None
    run.capture_fps = setup.capture_fps or run.capture_fps
    restart(run, Job.Kind.MEASURE if probe and probe.usable and same_rate else Job.Kind.PROBE)


@transaction.atomic
def state_capture_rate(*, run: Run, capture_fps: float | None) -> None:
    lock_for_change(run)
    run.capture_fps = capture_fps
    restart(run, Job.Kind.PROBE)


def can_start_by_hand(run: Run) -> bool:
    is_usable = bool(run.video and run.probe_data and run.probe_data["usable"])
    return is_usable and can(run, Move.START_BY_HAND) and not (run.has_trials and run.analysis.by_hand)


@transaction.atomic
def start_by_hand(*, run: Run) -> None:
    """Set the engine's trials aside. Marking the screen again brings them back."""
    lock_for_change(run)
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
        raise ValidationError("Only a measured run of the case `changing` has flips to confirm.")
    trials = run.trials.filter(kind="buffer")
    if strays := set(numbers) - set(trials.values_list("number", flat=True)):
        raise ValidationError(f"Trial {min(strays)} is not a buffer trial of this run.")
    for trial in (rows := list(trials)):
        trial.flip_confirmed = trial.number in numbers
        trial.flip_denied = trial.data.get("is_flipped", False) and not trial.flip_confirmed
    run.trials.bulk_update(rows, ["flip_confirmed", "flip_denied"])
