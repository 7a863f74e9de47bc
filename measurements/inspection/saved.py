"""An observation as a file: gzipped JSON, whose checksum shows any damage."""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from measurements.engine import observation, serial
from measurements.engine.observation import CaptureFacts, Observation
from measurements.engine.refusal import Refusal, RefusalCause
from measurements.engine.trace import Trace, Tried
from measurements.inspection.consistency import flaw_in, is_outline
from measurements.inspection.record import Inspection

KIND = "hangtime observation"
FORMAT = 1  # of the file. The observation inside it has a format of its own.
MAX_BYTES = 500 << 20  # unpacked; an hour's capture needs about a tenth of it
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class SavedObservation:
    inspection: Inspection | None  # None if no marks were found to measure with
    refused: tuple[RefusalCause, str] | None = None
    # Both are empty for an observation that a site stored.
    engine_version: str = ""
    video_sha256: str = ""
    sought: tuple[str, ...] = ()  # the setup's fields that were left out, to be found
    tried: tuple[Tried, ...] = ()

    @property
    def observation(self) -> Observation | None:
        return self.inspection.observation if self.inspection else None

    @property
    def capture(self) -> CaptureFacts | None:
        return self.inspection.trace.capture if self.inspection else None

    @property
    def refusal(self) -> Refusal | None:
        return Refusal(*self.refused) if self.refused else None


def write_saved(saved: SavedObservation, path: Path) -> None:
    text = msgspec.json.encode({"kind": KIND, "format": FORMAT, **msgspec.to_builtins(saved)})
    path.write_bytes(gzip.compress(text, compresslevel=6, mtime=0))


def read_saved(path: Path) -> SavedObservation:
    """Also reads a bare observation, as a site stores it. Raises Refusal."""
    data = _read_json(path)
    is_bare = "kind" not in data and {"setup", "track"} <= data.keys()
    if not is_bare and data.get("kind") != KIND:
        raise _foreign(path)
    if not is_bare:
        _check_format(path, data, FORMAT)
    inner = data if is_bare else _member(_member(data, "inspection"), "observation")
    _check_format(path, inner, observation.FORMAT)
    try:
        if is_bare:
            seen = serial.load(Observation, data)
            saved = SavedObservation(Inspection(seen.setup, Trace(), seen))
        else:
            saved = serial.load(SavedObservation, data)
    except msgspec.ValidationError as error:
        raise _damaged(path, str(error)) from error
    if (saved.observation is None) == (saved.refused is None):
        raise _damaged(path, "it must hold either an observation or a refusal")
    if saved.inspection and (flaw := flaw_in(saved.inspection)):
        raise _damaged(path, flaw)
    if not all(map(is_outline, saved.tried)):
        raise _damaged(path, "a mark that was tried has no outline")
    return saved


def _read_json(path: Path) -> dict[str, Any]:
    if path.exists() and not path.is_file():  # opening a pipe would wait for ever
        raise _foreign(path)
    try:
        with path.open("rb") as file:
            is_packed = file.peek(2).startswith(_GZIP)
            stream = gzip.GzipFile(fileobj=file) if is_packed else file
            text = stream.read(1024).removeprefix(b"\xef\xbb\xbf")
            if not text.lstrip().startswith(b"{"):  # before a whole video is read
                raise _foreign(path)
            parts, size = [text], len(text)
            while size <= MAX_BYTES and (part := stream.read(1 << 20)):
                parts.append(part)
                size += len(part)
        if size > MAX_BYTES:
            raise _foreign(path)
        return msgspec.json.decode(b"".join(parts), type=dict[str, Any])
    except (
        gzip.BadGzipFile,
        EOFError,
        zlib.error,
        msgspec.DecodeError,
        UnicodeError,
        RecursionError,
    ) as error:
        raise _damaged(path, str(error)) from error
    except OSError as error:
        message = f"The observation {path} cannot be read: {error.strerror}. Check its path."
        raise Refusal("unreadable", message) from error


def _member(data: dict[str, Any], name: str) -> dict[str, Any]:
    return member if isinstance(member := data.get(name), dict) else {}


def _check_format(path: Path, data: dict[str, Any], newest: int) -> None:
    if isinstance(found := data.get("format"), int) and found > newest:
        raise Refusal(
            "unreadable",
            f"{path} was saved by a newer Hangtime: it has format {found}, and this one reads up to "
            f"{newest}. Upgrade, or measure the video again.",
        )


def _foreign(path: Path) -> Refusal:
    return Refusal("unreadable", f"{path} is not an observation. Give a file that --save-observation wrote.")


def _damaged(path: Path, flaw: str) -> Refusal:
    return Refusal("unreadable", f"The observation {path} is damaged ({flaw}). Measure the video again.")
