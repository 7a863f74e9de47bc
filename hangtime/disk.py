"""Storage in the data folder."""

import contextlib
import os
from pathlib import Path
from typing import IO

from django.core.files.storage import FileSystemStorage


class DiskStorage(FileSystemStorage):
    """A saved file outlasts a power cut, as its row will, and one that could not be saved leaves nothing."""

    def _save(self, name: str, content: IO[bytes]) -> str:
        try:
            name = str(super()._save(name, content))  # type: ignore[misc]
            _sync(Path(self.path(name)))
            with contextlib.suppress(OSError):  # some network drives cannot sync a folder
                _sync(Path(self.path(name)).parent)
        except OSError:
            self.delete(name)
            raise
        return name


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
