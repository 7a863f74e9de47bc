"""A folder of backups: a manifest for each, and their contents, each kept once under its hash."""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import msgspec

FORMAT = 1
MANIFESTS = "backup-*.json"


class BackupError(Exception):
    """The text is for the operator."""


class Manifest(msgspec.Struct):
    format: int
    taken_at: datetime
    migrations: list[tuple[str, str]]  # each app's last
    records: str  # a hash, like the values of `files`
    files: dict[str, str]
    secret_key: str = ""  # only where the site made its own
    deleted: list[str] = []  # files that the records name, but that the site deleted before they were copied


class BackupFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._contents = folder / "contents"

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._contents.exists() and {path.name for path in self.folder.iterdir()} - {"lost+found"}:
            raise BackupError(f"{self.folder} holds other files. Choose a new folder, or one of backups.")
        self._contents.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BackupError(f"Another backup is being written to {self.folder}.") from None
            yield

    def path(self, sha256: str) -> Path:
        return self._contents / sha256

    def holds(self, sha256: str) -> bool:
        """Reads all of it, since a copy that has rotted is no copy."""
        if not self.path(sha256).is_file():
            return False
        with self.path(sha256).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256

    def add(self, chunks: Iterable[bytes]) -> str:
        digest = hashlib.sha256()
        with tempfile.TemporaryDirectory(dir=self._contents) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                for chunk in chunks:
                    digest.update(chunk)
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path(digest.hexdigest()))
        return digest.hexdigest()

    def finish(self, manifest: Manifest) -> Path:
        """The manifest appears last and whole, so an interrupted backup is never taken for one."""
        draft = self.path(self.add([msgspec.json.format(msgspec.json.encode(manifest))]))
        draft.chmod(0o600)
        return draft.replace(self.folder / f"backup-{manifest.taken_at:%Y%m%dT%H%M%S.%fZ}.json")

    def manifests(self) -> list[Path]:
        return sorted(self.folder.glob(MANIFESTS))

    def prune(self, keep: int) -> None:
        manifests = self.manifests()
        needed = set()
        for manifest in map(read_manifest, manifests[-keep:]):
            needed |= {manifest.records, *manifest.files.values()}
        for path in manifests[:-keep]:
            path.unlink()
        for path in self._contents.iterdir():
            if path.is_file() and path.name not in needed:
                path.unlink()


def read_manifest(path: Path) -> Manifest:
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise BackupError(f"{path} is not a backup's manifest, or is damaged ({error}).") from error
    if manifest.format != FORMAT:
        raise BackupError(f"{path} was made by a newer Hangtime. Upgrade this one first.")
    return manifest
