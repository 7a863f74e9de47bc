"""A capture on this worker's disk. Copies from S3 are kept a while, since one run asks for many jobs."""

import contextlib
import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from django.conf import settings
from django.core.files import File
from django.db.models.fields.files import FieldFile

from measurements.models import Run
from measurements.worker.watchdog import ChildFailed

CHUNK = 1 << 20
KEEP_SECONDS = 30 * 60


class VideoChanged(ChildFailed):
    def __init__(self, run: Run) -> None:
        other_way = ", or delete this run and upload the file again" if run.can_be_deleted else ""
        super().__init__(
            "The stored video is no longer the file that was uploaded, so it was not used. Ask the site's "
            f"administrator to put it back from a backup and then try again{other_way}."
        )


@contextlib.contextmanager
def on_disk(video: FieldFile, tick: Callable[[], None], *, check_hash: bool = True) -> Iterator[str]:
    """Raises VideoChanged unless it is, and stays, what its run says. Calls `tick` about twice a second."""
    run = cast(Run, video.instance)
    with _fetched(video, tick) as path:
        try:
            before = path.stat()
            if before.st_size != run.size or (check_hash and _sha256(path, tick) != run.sha256):
                raise VideoChanged(run)
            yield str(path)
            if check_hash and _differs(before, path.stat()) and _sha256(path, tick) != run.sha256:
                raise VideoChanged(run)
        except VideoChanged:
            _kept_copy(video).unlink(missing_ok=True)  # or it would hide the file that is put back
            raise


@contextlib.contextmanager
def _fetched(video: FieldFile, tick: Callable[[], None]) -> Iterator[Path]:
    with video.storage.open(video.name or "") as stored:  # first: a file that the site lost is no refusal
        try:
            path = video.path
        except NotImplementedError:
            path = ""
        if path:
            yield Path(path)
            return
        kept = _kept_copy(video)
        # The job reads under a name of its own, which outlasts the clearing of old copies.
        with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
            own = Path(folder, "capture")
            try:
                os.link(kept, own)
                own.touch()
            except OSError:
                with own.open("wb") as file:
                    file.writelines(_chunks(stored, tick))
                with contextlib.suppress(OSError):  # another job was quicker, or the disk has no links
                    os.link(own, kept)
            yield own


def clear_old_copies() -> None:
    for copy in settings.COPIES_FOLDER.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if time.time() - copy.stat().st_mtime > KEEP_SECONDS:
                copy.unlink()


def _kept_copy(video: FieldFile) -> Path:
    return Path(settings.COPIES_FOLDER, hashlib.sha256((video.name or "").encode()).hexdigest())


def _differs(before: os.stat_result, after: os.stat_result) -> bool:
    return (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns)


def _sha256(path: Path, tick: Callable[[], None]) -> str:
    digest = hashlib.sha256()
    with File(path.open("rb")) as file:
        for chunk in _chunks(file, tick):
            digest.update(chunk)
    return digest.hexdigest()


def _chunks(file: "File[bytes]", tick: Callable[[], None]) -> Iterator[bytes]:
    ticked_at = time.monotonic()
    for chunk in file.chunks(CHUNK):
        yield chunk
        if time.monotonic() - ticked_at > 0.5:
            tick()
            ticked_at = time.monotonic()
