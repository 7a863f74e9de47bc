"""S3 storage that behaves like a disk: files stream and seek, and every failure is an OSError."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage
from urllib3.exceptions import HTTPError

from hangtime.operations.outages import StorageError

# A page, a probe of readiness or a worker that must keep reporting cannot wait long.
READING: dict[str, Any] = {"connect": 3, "read": 15, "attempts": 2}
# 20 GB goes in 2,400 parts, and one that fails loses them all. Joining them can take minutes.
SAVING: dict[str, Any] = {"connect": 60, "read": 600, "attempts": 8}


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        details = error.response["Error"]
        if details["Code"] in ("404", "NoSuchKey"):
            raise FileNotFoundError(errno.ENOENT, "No such file in the bucket") from error
        raise StorageError(errno.EIO, f"S3 answered {details['Code']}: {details['Message']}") from error
    except (Boto3Error, BotoCoreError, HTTPError) as error:
        raise StorageError(errno.EIO, "S3 does not answer") from error


class _Download(io.RawIOBase):
    """The library's own files fetch the whole object before they give a byte."""

    def __init__(self, stored: Any) -> None:
        self._stored, self._position = stored, 0
        self._body: IO[bytes] | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position: int = offset + (0, self._position, self._stored.content_length)[whence]
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    @_as_os_errors()
    def readinto(self, buffer: Any) -> int:
        if self._position >= self._stored.content_length:
            return 0
        if self._body is None:
            self._body = self._stored.get(Range=f"bytes={self._position}-")["Body"]
        data = self._body.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None


class _StoredFile(File):  # type: ignore[type-arg]
    def __init__(self, stored: Any, name: str) -> None:
        super().__init__(io.BufferedReader(_Download(stored)), name)
        self._stored, self.size = stored, stored.content_length

    def open(self, *args: Any, **kwargs: Any) -> "_StoredFile":
        self.close()
        self.file = io.BufferedReader(_Download(self._stored))
        return self


def _with_client(*, connect: float, read: float, attempts: int) -> dict[str, Any]:
    client = Config(
        s3={"addressing_style": "path"},
        connect_timeout=connect,  # also bounds each pause while a body is being sent
        read_timeout=read,
        retries={"mode": "standard", "total_max_attempts": attempts},
        defaults_mode="standard",  # "auto" asks the cloud's metadata service where it is
        # Many S3 servers refuse the checksums that Amazon's client otherwise adds.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    return {"client_config": client, "file_overwrite": False, "security_token": None, "session_profile": None}


class BucketStorage(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, **_with_client(**READING))
        self._saver = S3Storage(**options, **_with_client(**SAVING))

    @_as_os_errors()
    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        return str(self._saver.save(name, content, max_length))

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> _StoredFile:
        return _StoredFile(self.bucket.Object(name), name)

    @_as_os_errors()
    def delete(self, name: str) -> None:
        super().delete(name)

    @_as_os_errors()
    def exists(self, name: str) -> bool:
        return bool(super().exists(name))

    @_as_os_errors()
    def size(self, name: str) -> int:
        return int(super().size(name))

    @_as_os_errors()
    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        folders, files = super().listdir(name)
        return folders, files

    @_as_os_errors()
    def get_modified_time(self, name: str) -> datetime:
        modified: datetime = super().get_modified_time(name)
        return modified
