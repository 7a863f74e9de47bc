from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from hangtime.operations.backups.folder import BackupFolder, read_manifest
from hangtime.operations.backups.restore import restore_backup
from hangtime.operations.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Fill a new site from a backup. Its database and storage may be of other kinds than the old one's."
    needs_tables = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", type=Path, help="a folder of backups, for its newest, or one manifest")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        if backup.is_dir():
            if not (manifests := BackupFolder(backup).manifests()):
                raise CommandError(f"There is no finished backup in {backup}.")
            backup = manifests[-1]
        manifest = read_manifest(backup)
        restore_backup(BackupFolder(backup.parent), manifest)
        self.stdout.write(f"Restored the site as it was at {manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC.")
