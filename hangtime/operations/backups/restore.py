"""Fill a new site from a backup, of this release or an earlier one."""

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from hangtime.operations.backups import records
from hangtime.operations.backups.folder import BackupError, BackupFolder, Manifest
from hangtime.operations.files import sha256_of
from measurements.models import Game, Run
from measurements.services import runs


def restore_backup(backups: BackupFolder, manifest: Manifest) -> None:
    """Rows come last and together, so after any failure the site is still new and this can be run again."""
    executor = MigrationExecutor(connection)
    if unknown := [node for node in manifest.migrations if node not in executor.loader.graph.nodes]:
        raise BackupError(f"This backup is of a newer Hangtime ({'.'.join(unknown[0])}). Upgrade first.")
    _refuse_a_site_in_use()
    for name, sha256 in {"the records": manifest.records, **manifest.files}.items():
        if not backups.holds(sha256):
            raise BackupError(
                f"The backup is damaged: {backups.path(sha256)} ({name}) is missing or changed."
            )
    for name, sha256 in manifest.files.items():
        _put_back(name, sha256, backups)

    # The rows go into tables of their own time, and are then migrated like any site's.
    later_apps = executor.loader.migrated_apps - {app for app, _ in manifest.migrations}
    executor.migrate([*manifest.migrations, *((app, None) for app in later_apps)])
    with backups.path(manifest.records).open("rb") as lines:
        records.load(executor.loader.project_state(manifest.migrations).apps, lines)
    if manifest.secret_key and settings.SECRET_FILE.exists():
        settings.SECRET_FILE.write_text(manifest.secret_key)
    call_command("migrate", interactive=False, verbosity=0)
    _forget(manifest.deleted)


def _refuse_a_site_in_use() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, Game)):
        raise BackupError(
            "This site already has accounts or games, and restoring would replace them. "
            "Point HANGTIME_DATA, and DATABASE_URL if you use it, at a new place."
        )


@transaction.atomic
def _forget(names: list[str]) -> None:
    """Rows whose files were deleted during the backup. A run stays, since its trials need no video."""
    for run in Run.objects.filter(video__in=names):
        if run.is_working:
            runs.cancel(run=run)
    for model in apps.get_models():
        for field in model._meta.local_fields:
            if isinstance(field, models.FileField):
                rows = model._base_manager.filter(**{f"{field.name}__in": names})
                if field.blank:
                    rows.update(**{field.name: ""})
                else:
                    rows.delete()


def _put_back(name: str, sha256: str, backups: BackupFolder) -> None:
    if default_storage.exists(name):
        if sha256_of(name) == sha256:
            return
        default_storage.delete(name)  # half written by an earlier try
    with backups.path(sha256).open("rb") as file:
        default_storage.save(name, File(file))
