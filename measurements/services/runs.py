"""What a contributor does to a run."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.directions import CONTROLS, isolated
from accounts.models import User
from accounts.services import notices
from accounts.services.site_lock import lock_site
from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks, Setup
from measurements.engine.setup.file import read_marks, read_setup
from measurements.models import Job, Run
from measurements.services import catalogue, footage, frames, inspections, jobs, pooling, rate_checks
from measurements.services.details import (
    LICENCE_NEEDED,
    NO_CHECK,
    RunDetails,
    check_setup_matches,
    passed_check,
    set_details,
)
from measurements.services.locks import lock_run, lock_runs
from measurements.services.quota import check_room
from measurements.services.run_states import Move, can, move

MAX_SETUP_BYTES = 100_000  # bytes; a real one has a few hundred


def read_setup_file(file: "File[Any]") -> Setup:
    return read_setup(_setup_bytes(file))


def _setup_bytes(file: "File[Any]") -> bytes:
    data = file.read(MAX_SETUP_BYTES + 1)
    if len(data) > MAX_SETUP_BYTES:
        raise Refusal(
            "bad_setup", "The setup file is over 100 kB, so it is not a setup. Choose the JSON file."
        )
    return bytes(data)


def upload_run(
    *,
    contributor: User | None,
    video: "File[Any]",
    details: RunDetails,
    setup_file: "File[Any] | None" = None,
) -> Run:
    check_room(contributor, video.size)
    return add_run(
        contributor=contributor, video=video, sha256=sha256_of(video), details=details, setup_file=setup_file
    )


def check_details(contributor: User, details: RunDetails, setup_file: "File[Any] | None") -> None:
    """Raise what `add_run` would about these details, and keep nothing."""
    passed_check(contributor.pk, details.rig_check)
    _describe_upload(Run(), replace(details, rig_check=None), setup_file, keep=False)


def filed_under(contributor: User, details: RunDetails, setup_file: "File[Any] | None") -> int:
    """The id of the configuration that such an upload would join. It means nothing if there is none yet."""
    run = Run(contributor=contributor)
    with transaction.atomic():
        _describe_upload(run, details, setup_file)
        transaction.set_rollback(True)
    return run.configuration_id


def add_run(
    *,
    contributor: User | None,
    video: "File[Any]",
    sha256: str,
    details: RunDetails,
    setup_file: "File[Any] | None",
) -> Run:
    """Store a capture and queue it. A faulty setup refuses the run but keeps the upload, to be marked."""
    run = Run(contributor=contributor, is_private=details.is_private)
    if details.agree_to_licence or not details.is_private:
        run.licence_agreed_at = run.created_at
    with storing(run, video, sha256):
        _describe_upload(run, details, setup_file)
        save_checked(run)
        jobs.enqueue(run, Job.Kind.PROBE)
    return run


@contextmanager
def storing(run: Run, video: "File[Any]", sha256: str) -> Iterator[None]:
    """Around the transaction that saves a new run. The file is kept only if that succeeds."""
    run.file_name, run.size, run.sha256 = kept_name(video.name or ""), video.size, sha256
    # Before the transaction, which must not stay open while gigabytes move.
    run.video.save("capture", video, save=False)
    try:
        with transaction.atomic():
            lock_site()
            yield
    except BaseException:
        run.video.delete(save=False)
        raise


def _describe_upload(
    run: Run, details: RunDetails, setup_file: "File[Any] | None", *, keep: bool = True
) -> None:
    setup = refusal = None
    try:
        if setup_file is not None and details.find_marks:
            setup = read_marks(_setup_bytes(setup_file))
        elif setup_file is not None:
            setup = Marks(**vars(read_setup_file(setup_file)))
    except Refusal as error:
        refusal = error
    try:
        set_details(run, details, setup, keep=keep)
    except ValidationError as error:
        if refusal:  # the setup was to supply what is missing
            raise ValidationError({**error.message_dict, "setup": [refusal.message]}) from error
        raise
    run.find_marks = details.find_marks and not refusal
    if setup:
        keep_marks(run, setup)
        try:
            check_setup_matches(run, setup)
        except Refusal as error:
            refusal = error
    if refusal:
        # Held until the probe has left a still to mark on.
        run.refusal_cause, run.message = refusal.cause, refusal.message


def keep_marks(run: Run, marks: Marks) -> None:
    """Whole ones are the run's setup. Any others are what a search starts from."""
    is_marked = marks.screen and marks.button and marks.character
    whole = is_marked and replace(marks, game_fps=marks.game_fps or run.configuration.game_fps).whole()
    run.setup_data = serial.dump(whole) if whole else None
    run.find_marks, run.given_marks = not whole, None if whole else serial.dump(marks)


@transaction.atomic
def change_details(*, run: Run, details: RunDetails, user: User | None = None) -> None:
    """`user` is whoever asks, if it is not the site itself."""
    lock_for_change(run)
    if details.stills_are_public and not run.stills_are_public and _is_anothers(run, user):
        raise ValidationError({"stills_are_public": "Only its contributor may let readers see its stills."})
    if details.rig_check not in (None, NO_CHECK, run.rig_check_id) and _is_anothers(run, user):
        raise ValidationError({"rig_check": "Only its contributor may say which rig filmed it."})
    before = _what_measuring_rests_on(run)
    if details.configuration is None and details.conditions:
        catalogue.respell(run=run, title=details.game, conditions=details.conditions)
    with catalogue.leaving(run):
        rate_checks.set_capture_rate(run, details.capture_fps)
        set_details(run, details)
        if before == _what_measuring_rests_on(run):
            save_checked(run)
        else:
            restart(run, Job.Kind.PROBE)


@transaction.atomic
def keep_to_buffer(*, contributor: User, ids: Iterable[int]) -> None:
    """Make buffer runs of mixed ones, so that their jumps only time the delay."""
    for run in lock_runs(contributor.runs.filter(pk__in=ids, is_check=False).values_list("pk", flat=True)):
        if run.protocol == Run.Protocol.MIXED:
            lock_for_change(run)
            run.protocol, run.case = Run.Protocol.BUFFER, run.case or "none"
            restart(run, Job.Kind.PROBE)


def _what_measuring_rests_on(run: Run) -> tuple[object, ...]:
    # The variant tells the engine which jumps are the trials, where jumps are what is measured.
    is_sorted_by_variant = run.protocol in ("jump", "mixed") and (run.setup_data or run.find_marks)
    variant = run.variant if is_sorted_by_variant else ""
    return run.protocol, run.case, run.capture_fps, run.configuration.game_fps, variant


@transaction.atomic
def cancel(*, run: Run) -> None:
    """The worker notices at its next heartbeat, and stops."""
    lock_for_change(run)
    if not can(run, Move.CANCEL):
        raise ValidationError("No work on this run is under way.")
    run.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, claim=None)
    move(run, Move.CANCEL)
    run.save()


@transaction.atomic
def retry(*, run: Run) -> None:
    lock_for_change(run)
    if run.state not in (Run.State.FAILED, Run.State.CANCELLED):
        raise ValidationError("Only a run that failed or was cancelled can be tried again as it is.")
    restart(run, Job.Kind.PROBE)


@transaction.atomic
def submit(*, run: Run, agree_to_licence: bool = False) -> None:
    """Send a run that is private, was timed by hand, or has the changes that an editor asked for.

    A private one that is still being measured joins the queue when it is done.
    """
    lock_for_change(run)
    if not can_be_sent(run):
        raise ValidationError(f"{run} has nothing to send: {run.get_state_display().lower()}.")
    if run.is_private and not run.licence_agreed_at:
        if not agree_to_licence:
            raise ValidationError({"agree_to_licence": LICENCE_NEEDED})
        run.licence_agreed_at = timezone.now()
    if can(run, Move.SUBMIT):
        if not pooling.replayed(run).trials:
            raise ValidationError(f"Mark at least one trial of run {run.pk} first.")
        move(run, Move.SUBMIT)
    run.is_private = False
    save_checked(run)


def can_be_sent(run: Run) -> bool:
    if run.is_check:
        return False
    return can(run, Move.SUBMIT) or (run.is_private and (run.is_working or run.has_trials))


@transaction.atomic
def submit_together(*, contributor: User, ids: Iterable[int], agree_to_licence: bool) -> list[Run]:
    """All of them or none. Returns those that went, without any that had gone already."""
    own = contributor.runs.filter(pk__in=ids).values_list("pk", flat=True)
    unsent = [run for run in lock_runs(own) if can_be_sent(run)]
    for run in unsent:
        submit(run=run, agree_to_licence=agree_to_licence)
    return unsent


@transaction.atomic
def delete_run(*, run: Run, user: User | None = None, reason: str = "") -> None:
    """`user` is whoever asks, if it is not the site itself. An editor gives the contributor a reason."""
    lock_for_change(run)
    if not run.can_be_deleted:
        raise ValidationError("An editor has reviewed this run, so its record stays. Ask them to reject it.")
    _tell_of_deletion(run, user, reason, "your run", reverse("runs"))
    files = [still.image for still in run.stills.all()]
    _discard_video(run)
    with catalogue.leaving(run):
        run.delete()
    transaction.on_commit(lambda: [file.delete(save=False) for file in files], robust=True)


@transaction.atomic
def delete_private_runs(instance: User, **signal: object) -> None:
    """As an account is deleted. Nobody else could ever see these, or delete them."""
    for run in lock_runs(instance.runs.filter(is_private=True).values_list("pk", flat=True)):
        delete_run(run=run)


@transaction.atomic
def delete_video(*, run: Run, user: User | None = None, reason: str = "") -> None:
    """Trials, stills and publications stay. The run can no longer be viewed or measured again."""
    lock_run(run)
    if not run.is_reviewed:
        raise ValidationError("Only the video of an approved or rejected run can be deleted by itself.")
    if not run.video:
        return
    _tell_of_deletion(run, user, reason, "the video of your run", run.get_absolute_url())
    run.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, claim=None)
    _discard_video(run)
    run.video = ""
    run.save(update_fields=["video"])


def _is_anothers(run: Run, user: User | None) -> bool:
    return user is not None and run.contributor_id != user.pk


def _tell_of_deletion(run: Run, user: User | None, reason: str, what: str, path: str) -> None:
    if not (run.contributor and _is_anothers(run, user)):
        return
    if not reason.strip():
        raise ValidationError({"reason": "Tell the contributor why."})
    subject = f"An editor has deleted {what} {run.pk}, of {run.known_configuration.known_title}"
    body = f"{reason.strip()}\n\nThe editor was {user}, and the file was {run.file_name}."
    notices.notify(user=run.contributor, subject=subject, body=body, path=path)


def _discard_video(run: Run) -> None:
    frames.discard(run.frame_blocks.all())
    if name := run.video.name:
        storage = run.video.storage
        transaction.on_commit(lambda: storage.delete(name), robust=True)


def lock_for_change(run: Run) -> None:
    lock_run(run)
    if run.is_reviewed:
        raise ValidationError(f"An editor has {run.state} this run, so it can no longer change.")


def restart(run: Run, kind: Job.Kind) -> None:
    if not run.video:
        raise ValidationError("This run's video has been deleted, so it cannot be measured again.")
    if run.is_settled:
        raise ValidationError("This check has passed, so its clip is not measured again.")
    move(run, Move.MEASURE if kind == Job.Kind.MEASURE else Move.PROBE)
    save_checked(run)
    inspections.discard(run)
    jobs.enqueue(run, kind)


def save_checked(run: Run) -> None:
    run.full_clean()
    if objection := footage.objection_to(run):
        raise ValidationError(objection)
    run.save()


def kept_name(name: str) -> str:
    """Its end, if it is too long."""
    kept = isolated(name[-255:])
    return kept if len(kept) <= 255 else CONTROLS.sub("", kept)


def sha256_of(file: "File[Any]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()
