"""A zip that is sent as it is made."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any


class Pipe(io.RawIOBase):
    """Cannot seek, so zipfile writes each file's size after it."""

    held = b""

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def take(self) -> bytes:
        taken, self.held = self.held, b""
        return taken


def zip_entry(filename: str, compression: int = zipfile.ZIP_STORED) -> zipfile.ZipInfo:
    """With a fixed date, so that the same files make the same zip."""
    entry = zipfile.ZipInfo(filename, date_time=(1980, 1, 1, 0, 0, 0))
    entry.compress_type = compression
    entry.create_system = 3
    entry.external_attr = 0o100644 << 16
    return entry


def streamed_zip(files: Iterable[tuple[str, bytes | Iterable[bytes]]]) -> Iterator[bytes]:
    """A file that comes in pieces may be of any size, and is not compressed."""
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            if isinstance(content, bytes):
                archive.writestr(zip_entry(name, zipfile.ZIP_DEFLATED), content)
            else:
                with archive.open(zip_entry(name), "w", force_zip64=True) as entry:
                    for piece in content:
                        entry.write(piece)
                        yield pipe.take()
            yield pipe.take()
    yield pipe.take()
