"""A capture on this worker's disk. Copies from S3 are kept a while, since one run asks for many jobs."""

import contextlib
import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db.models.fields.files import FieldFile

CHUNK = 1 << 20
KEEP_SECONDS = 30 * 60


@contextlib.contextmanager
def on_disk(video: FieldFile, tick: Callable[[], None]) -> Iterator[str]:
    """Calls `tick` about twice a second while it copies."""
    name = video.name or ""
    with video.storage.open(name) as stored:  # first, because a file that the site lost is no refusal
        try:
            path = video.path
        except NotImplementedError:
            path = ""
        if path:
            yield path
            return
        kept = Path(settings.COPIES_FOLDER, hashlib.sha256(name.encode()).hexdigest())
        # The job reads under a name of its own, which outlasts the clearing of old copies.
        with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
            own = Path(folder, "capture")
            try:
                os.link(kept, own)
                own.touch()
            except OSError:
                _download(stored, own, tick)
                with contextlib.suppress(OSError):  # another job was quicker, or the disk has no links
                    os.link(own, kept)
            yield str(own)


def clear_old_copies() -> None:
    for copy in settings.COPIES_FOLDER.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if time.time() - copy.stat().st_mtime > KEEP_SECONDS:
                copy.unlink()


def _download(stored: "File[bytes]", path: Path, tick: Callable[[], None]) -> None:
    ticked_at = time.monotonic()
    with path.open("wb") as file:
        for chunk in stored.chunks(CHUNK):
            file.write(chunk)
            if time.monotonic() - ticked_at > 0.5:
                tick()
                ticked_at = time.monotonic()
