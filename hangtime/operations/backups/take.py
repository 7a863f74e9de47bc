"""Back up a site that may be running."""

from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hangtime.operations.backups import records
from hangtime.operations.backups.folder import FORMAT, BackupFolder, Manifest
from hangtime.operations.files import CHUNK, StoredFile, stored_files

MAX_TRIES = 3
CACHED = "frames/"  # the viewer's, which are drawn again


def take_backup(backups: BackupFolder) -> tuple[Path, list[str]]:
    """The manifest, and a line for each file that the site has lost or that has changed."""
    copied: dict[str, str] = {}
    for _ in range(MAX_TRIES):
        with records.one_moment():
            taken_at, files = (
                timezone.now(),
                {name: file for name, file in stored_files().items() if not name.startswith(CACHED)},
            )
            rows = backups.add(records.dump(apps))
        for file in files.values():
            if file.name not in copied and (sha256 := _copy(file, backups)):
                copied[file.name] = sha256
        # A file that was deleted with its row since that moment calls for a later moment.
        # On a busy site none may come, so after the last try it is left for `restore` to delete the row.
        if not (deleted := files.keys() - copied.keys() - stored_files().keys()):
            break
    manifest = Manifest(
        format=FORMAT,
        taken_at=taken_at,
        migrations=MigrationLoader(None).graph.leaf_nodes(),
        records=rows,
        files={name: copied[name] for name in files if name in copied},
        deleted=sorted(deleted),
        secret_key=settings.SECRET_KEY if _makes_its_own_secret() else "",
    )
    faults = [
        f"{'changed' if file.name in copied else 'missing'}: {file.name} ({file.owner})"
        for file in files.values()
        if file.name not in deleted
        if file.name not in copied or file.sha256 not in ("", copied[file.name])
    ]
    return backups.finish(manifest), faults


def _copy(file: StoredFile, backups: BackupFolder) -> str:
    if file.sha256 and backups.holds(file.sha256):
        return file.sha256
    try:
        with default_storage.open(file.name) as stored:
            return backups.add(stored.chunks(CHUNK))
    except FileNotFoundError:
        return ""


def _makes_its_own_secret() -> bool:
    return settings.SECRET_FILE.exists() and settings.SECRET_FILE.read_text().strip() == settings.SECRET_KEY
