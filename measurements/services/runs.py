"""What a contributor does to a run."""

import hashlib
from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from accounts.models import User
from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.engine.setup_file import check_fits, read_setup
from measurements.engine.video.limits import check_bytes
from measurements.models import Configuration, Job, Run
from measurements.services import jobs
from measurements.services.filing import Filing, check_setup_matches, file_run

LARGEST_SETUP = 100_000  # bytes; a real one has a few hundred


def read_setup_file(file: "File[Any]") -> Setup:
    data = file.read(LARGEST_SETUP + 1)
    if len(data) > LARGEST_SETUP:
        raise Refusal(
            "bad_setup", "The setup file is over 100 kB, so it is not a setup. Choose the JSON file."
        )
    return read_setup(data)


def upload_run(
    *, contributor: User | None, video: "File[Any]", filing: Filing, setup_file: "File[Any] | None" = None
) -> Run:
    """Store a capture and queue it. A faulty setup refuses the run but keeps the upload, to be marked."""
    try:
        check_bytes(video.size)
    except Refusal as error:
        raise ValidationError({"video": error.message}) from error
    run = Run(contributor=contributor, file_name=(video.name or "")[-255:], size=video.size)
    setup = refusal = None
    try:
        setup = read_setup_file(setup_file) if setup_file is not None else None
    except Refusal as error:
        refusal = error
    run.sha256 = _sha256(video)
    # Before the transaction, which must not stay open while gigabytes move.
    run.video.save("capture", video, save=False)
    try:
        with transaction.atomic():
            _file_upload(run, filing, setup, refusal)
            _queue(run, Job.Kind.PROBE)
    except BaseException:
        run.video.delete(save=False)
        raise
    return run


def _file_upload(run: Run, filing: Filing, setup: Setup | None, refusal: Refusal | None) -> None:
    try:
        file_run(run, filing, setup)
    except ValidationError as error:
        if refusal:  # the setup was to supply what is missing
            raise ValidationError({**error.message_dict, "setup": [refusal.message]}) from error
        raise
    if setup:
        run.setup_data = serial.dump(setup)
        try:
            check_setup_matches(run, setup)
        except Refusal as error:
            refusal = error
    if refusal:
        # Held until the probe has left a still to mark on.
        run.refusal_cause, run.message = refusal.cause, refusal.message


@transaction.atomic
def set_setup(*, run: Run, setup: Setup) -> None:
    """Measure with these marks. Raises Refusal, and changes nothing, if they do not fit."""
    _lock_for_change(run)
    check_setup_matches(run, setup)
    probe = run.probe
    if probe and probe.frames:
        check_fits(setup, probe.width, probe.height, probe.frames)
    same_rate = setup.capture_fps in (None, run.capture_fps)
    run.setup_data = serial.dump(setup)
    run.capture_fps = setup.capture_fps or run.capture_fps
    _restart(run, Job.Kind.MEASURE if probe and probe.usable and same_rate else Job.Kind.PROBE)


@transaction.atomic
def state_capture_rate(*, run: Run, capture_fps: float | None) -> None:
    _lock_for_change(run)
    run.capture_fps = capture_fps
    _restart(run, Job.Kind.PROBE)


@transaction.atomic
def change_details(*, run: Run, filing: Filing) -> None:
    _lock_for_change(run)
    before = (run.protocol, run.case, run.capture_fps, run.configuration.game_fps)
    file_run(run, filing)
    if before == (run.protocol, run.case, run.capture_fps, run.configuration.game_fps):
        _save(run)
    else:
        _restart(run, Job.Kind.PROBE)


@transaction.atomic
def retry(*, run: Run) -> None:
    _lock_for_change(run)
    if run.state != Run.State.FAILED:
        raise ValidationError("Only a run that failed can be tried again as it is.")
    _restart(run, Job.Kind.PROBE)


@transaction.atomic
def request_still(*, run: Run, frame: int) -> None:
    _lock_for_change(run)
    probe = run.probe
    if run.is_working or not (probe and probe.frames):
        raise ValidationError("No frame of this run can be shown just now.")
    if not 0 <= frame < probe.frames:
        raise ValidationError(f"The capture's frames run from 0 to {probe.frames - 1}.")
    if not run.stills.filter(frame=frame).exists():
        jobs.enqueue(run, Job.Kind.STILL, frame=frame)


@transaction.atomic
def confirm_flips(*, run: Run, numbers: Collection[int]) -> None:
    """These trials, and no others, had the direction flipped between press and landing."""
    _lock_for_change(run)
    if not (run.needs_flips_confirmed and run.has_trials):
        raise ValidationError("Only a measured buffer run of the case `changing` has flips to confirm.")
    trials = run.trials.filter(kind="buffer")
    if strays := set(numbers) - set(trials.values_list("number", flat=True)):
        raise ValidationError(f"Trial {min(strays)} is not a buffer trial of this run.")
    trials.update(flip_confirmed=False)
    trials.filter(number__in=numbers).update(flip_confirmed=True)


@transaction.atomic
def delete_run(*, run: Run) -> None:
    _lock_for_change(run)
    storage = run.video.storage
    names = [run.video.name, *run.stills.values_list("image", flat=True)]
    run.delete()
    transaction.on_commit(lambda: [storage.delete(name) for name in names if name])


def _lock_for_change(run: Run) -> None:
    run.refresh_from_db(from_queryset=Run.objects.select_for_update())
    if run.is_reviewed:
        raise ValidationError(f"An editor has {run.state} this run, so it can no longer change.")


def _restart(run: Run, kind: Job.Kind) -> None:
    run.refusal_cause = run.message = ""
    _queue(run, kind)


def _queue(run: Run, kind: Job.Kind) -> None:
    run.state = Run.State.MEASURING if kind == Job.Kind.MEASURE else Run.State.PROBING
    _save(run)
    jobs.enqueue(run, kind)


def _save(run: Run) -> None:
    run.full_clean()
    # Five jumps uploaded twice would pass for ten that agree.
    Configuration.objects.select_for_update().get(pk=run.configuration_id)
    spent = (Run.State.REFUSED, Run.State.FAILED, Run.State.REJECTED)
    copies = run.configuration.runs.filter(sha256=run.sha256).exclude(state__in=spent).exclude(pk=run.pk)
    if copy := copies.first():
        raise ValidationError(f"This file is already run {copy.pk} here, and its trials may count only once.")
    run.save()


def _sha256(file: "File[Any]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()
