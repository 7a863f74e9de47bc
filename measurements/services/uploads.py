"""A capture that arrives in pieces. Every step may be cut off, and done again."""

import contextlib
import fcntl
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from measurements.models import Configuration, Run, Upload
from measurements.models.uploads import FOR_CHECK
from measurements.services import footage, rig_checks, runs
from measurements.services.catalogue import Conditions
from measurements.services.details import RunDetails
from measurements.services.quota import check_room

PIECE = 1 << 20
MAX_UNFINISHED = 50
METADATA = "tus_metadata"  # among an upload's details: the header that began it, which tus gives back


class WrongOffset(Exception):
    """The client's idea of how much has come is out of date."""


class TooLong(Exception):
    """More was sent than the upload's length."""


def may_be_a_copy(contributor: User, length: int) -> bool:
    """Whether a client should hash a file of this length before it sends it, however long that takes."""
    return footage.known_to(contributor).filter(size=length).exists()


def begin(
    *,
    contributor: User,
    length: int,
    file_name: str,
    fields: Mapping[str, Any],
    setup: bytes | None = None,
    fingerprint: str = "",
    sha256: str = "",
    metadata: str = "",
) -> Upload:
    """Refuses before any video is sent. The same `fingerprint` takes an unfinished upload up again."""
    details = RunDetails.from_fields(fields)
    known = _recognise(contributor, sha256, details, setup) if sha256 else None
    if not known:
        runs.check_details(contributor, details, _as_file(setup))
        _check_not_a_copy(contributor, sha256, details, setup)
    stored = dict(fields) | _stored(details.configuration) | {METADATA: metadata}
    return _reserve(contributor, length, file_name, fingerprint, sha256, stored, setup, known)


def begin_for_check(
    *,
    contributor: User,
    pk: int,
    length: int,
    file_name: str,
    fields: Mapping[str, Any],
    fingerprint: str,
    sha256: str,
) -> Upload:
    """The clip of a rig check. `fields` describe the rig."""
    rig_checks.open_for_a_clip(contributor, pk)
    return _reserve(contributor, length, file_name, fingerprint, sha256, {**fields, FOR_CHECK: pk})


def _reserve(
    contributor: User,
    length: int,
    file_name: str,
    fingerprint: str,
    sha256: str,
    details: dict[str, Any],
    setup: bytes | None = None,
    known: Run | None = None,
) -> Upload:
    with transaction.atomic():
        User.objects.select_for_update().get(pk=contributor.pk)  # or two uploads could each fit the quota
        unfinished = contributor.uploads.filter(run=None)
        upload = unfinished.filter(fingerprint=fingerprint, length=length).exclude(fingerprint="").first()
        if not (upload or known):
            check_room(contributor, length)
            if unfinished.count() >= MAX_UNFINISHED:
                raise ValidationError(f"You have {MAX_UNFINISHED} unfinished uploads. Finish or discard one.")
        upload = upload or Upload(contributor=contributor, length=length, fingerprint=fingerprint)
        upload.file_name, upload.setup, upload.sha256 = file_name[-255:], setup, sha256
        upload.details = details
        upload.run, upload.recognised, upload.touched_at = known, bool(known), timezone.now()
        upload.save()
    return upload


def _stored(picked: Configuration | None) -> dict[str, Any]:
    """With its words too, in case its last run leaves it before the file has arrived."""
    if picked is None:
        return {"configuration": None}
    words = {"game": picked.known_title, "game_fps": picked.game_fps, **asdict(Conditions.of(picked))}
    return {"configuration": picked.pk, **words}


def _recognise(contributor: User, sha256: str, details: RunDetails, setup: bytes | None) -> Run | None:
    """Their own run of this file. A private one is sent, if that is what they now ask for the same game."""
    run = (
        contributor.runs.filter(sha256=sha256, is_check=False)
        .exclude(state=Run.State.REJECTED)
        .order_by("pk")
        .last()
    )
    if run and run.is_private and not details.is_private:
        with contextlib.suppress(ValidationError):  # it stays private, as its page will say
            if run.configuration_id == runs.filed_under(contributor, details, _as_file(setup)):
                runs.submit(run=run, agree_to_licence=True)
    return run


def _check_not_a_copy(contributor: User, sha256: str, details: RunDetails, setup: bytes | None) -> None:
    if objection := footage.objection_to_a_check(Run(contributor=contributor, sha256=sha256)):
        raise ValidationError(objection)
    copies = footage.known_to(contributor).filter(sha256=sha256).exclude(state__in=footage.SPENT)
    if copies.exists():
        joined = runs.filed_under(contributor, details, _as_file(setup))
        if copy := copies.filter(configuration=joined).first():
            run = Run(contributor=contributor, sha256=sha256, configuration=copy.configuration)
            raise ValidationError(footage.objection_to(run))


def _as_file(setup: bytes | None) -> "File[Any] | None":
    return None if setup is None else ContentFile(setup)


def receive(*, upload: Upload, offset: int, read: Callable[[int], bytes], declared: int = 0) -> None:
    """Append what `read` gives. Whatever arrived before a connection dropped is kept."""
    if offset != upload.offset:
        raise WrongOffset
    if offset + declared > upload.length:
        raise TooLong
    Upload.objects.filter(pk=upload.pk).update(touched_at=timezone.now())
    while piece := read(PIECE):
        end = offset + len(piece)
        # Before the last byte is written, or the wrong file would count as whole.
        if end > upload.length or (end == upload.length and read(1)):
            raise TooLong
        # Locked a piece at a time: a dead connection may wait here for long after its client has resumed.
        with _locked(upload.path) as file:
            if os.fstat(file.fileno()).st_size != offset:
                raise WrongOffset
            file.write(piece)
        offset = end


def finish_if_whole(upload: Upload) -> None:
    """Make the run, or find that there is one. Raises ValidationError, and discards it, if it cannot be."""
    if upload.run_id or upload.offset != upload.length:
        return
    with _locked(upload.path):
        upload.refresh_from_db()
        if not upload.run_id:
            try:
                _make_run(upload)
            except ValidationError:
                discard(upload)
                raise
        upload.path.unlink(missing_ok=True)


def discard(upload: Upload) -> None:
    upload.path.unlink(missing_ok=True)
    Upload.objects.filter(pk=upload.pk).delete()


def expiry(upload: Upload) -> datetime:
    return upload.touched_at + timedelta(seconds=settings.UPLOAD_EXPIRY_SECONDS)


def expire_uploads() -> None:
    cutoff = timezone.now() - timedelta(seconds=settings.UPLOAD_EXPIRY_SECONDS)
    alive = {pk.hex for pk in Upload.objects.filter(touched_at__gte=cutoff).values_list("pk", flat=True)}
    for path in Path(settings.UPLOADS_FOLDER).iterdir():
        with contextlib.suppress(FileNotFoundError):
            if path.stem in alive or path.stat().st_mtime >= cutoff.timestamp():  # one long request
                alive.add(path.stem)
            else:
                path.unlink()
    for upload in Upload.objects.filter(touched_at__lt=cutoff):
        if upload.pk.hex not in alive:
            upload.delete()


class _Movable(File):  # type: ignore[type-arg]
    """Storage on the same disk moves a second link to the file, so the first outlives a crash."""

    def temporary_file_path(self) -> str:
        return str(self.file.name)  # type: ignore[union-attr]


def _make_run(upload: Upload) -> None:
    with _for_storage(upload) as video:
        digest = runs.sha256_of(video)
        if upload.sha256 not in ("", digest):
            raise ValidationError(
                {"video": "What arrived does not have the declared SHA-256. Send it again."}
            )
        if upload.check_id:
            upload.run = rig_checks.add_clip(
                contributor=upload.contributor,
                pk=upload.check_id,
                video=video,
                sha256=digest,
                fields=upload.details,
            )
        else:
            upload.run = _run_of_a_game(upload, video, digest)
    upload.save(update_fields=["run", "recognised"])


def _run_of_a_game(upload: Upload, video: "File[Any]", digest: str) -> Run:
    configuration = Configuration.objects.filter(pk=upload.details["configuration"]).first()
    details = RunDetails.from_fields(upload.details | {"configuration": configuration})
    setup = None if upload.setup is None else bytes(upload.setup)
    known = _recognise(upload.contributor, digest, details, setup)
    upload.recognised = known is not None
    return known or runs.add_run(
        contributor=upload.contributor,
        video=video,
        sha256=digest,
        details=details,
        setup_file=_as_file(setup),
    )


@contextlib.contextmanager
def _for_storage(upload: Upload) -> Iterator["File[Any]"]:
    link = upload.path.with_suffix(".whole")
    link.unlink(missing_ok=True)
    try:
        link.hardlink_to(upload.path)
    except OSError:  # exFAT and some network drives have no links
        with upload.path.open("rb") as file:
            yield File(file, upload.file_name or "capture")
        return
    try:
        with link.open("rb") as file:
            video = _Movable(file, upload.file_name or "capture")
            video.size = upload.length
            yield video
    finally:
        link.unlink(missing_ok=True)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[BinaryIO]:
    with path.open("ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file
