"""The bytes of a video, from a path or an open file."""

import os
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from measurements.engine.refusal import Refusal


class ReadError(OSError):
    """The disk failed under the video. Whose disk it is decides who is told to act."""


class VideoBytes:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._lock = threading.Lock()
        file.seek(0, os.SEEK_END)
        self.size = file.tell()

    def read(self, position: int, count: int) -> bytes:
        if position >= self.size:
            return b""
        try:
            with self._lock:
                self._file.seek(position)
                return self._file.read(count)
        except OSError as error:
            raise ReadError(error.errno, error.strerror) from error


class Cursor:
    """One demuxer's own place in a source. It has no name, so a file is judged by its content alone."""

    def __init__(self, source: VideoBytes) -> None:
        self._source = source
        self._position = 0

    def read(self, count: int) -> bytes:
        data = self._source.read(self._position, count)
        self._position += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + {os.SEEK_CUR: self._position, os.SEEK_END: self._source.size}.get(whence, 0)
        if not 0 <= position < 2**63:
            return -1  # a damaged file can ask for any offset, and this is how FFmpeg hears "no"
        self._position = position
        return position

    def tell(self) -> int:
        return self._position


@contextmanager
def open_source(source: Path | BinaryIO) -> Iterator[VideoBytes]:
    """An open file must be seekable. It is read from its start, and left open."""
    if isinstance(source, str | os.PathLike):
        with _open_path(Path(source)) as file:
            yield VideoBytes(file)
    else:
        yield VideoBytes(source)


def _open_path(path: Path) -> BinaryIO:
    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refusal("unreadable", f"“{path.name or path}” is not a file. Give the video file itself.")
        return path.open("rb")
    except OSError as error:
        message = f"“{path.name}” cannot be opened: {error.strerror}. Check the path and its permissions."
        raise Refusal("unreadable", message) from error
