from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from hangtime.operations.backups.folder import BackupFolder
from hangtime.operations.backups.take import take_backup
from hangtime.operations.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Add a backup of the whole site to a folder. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, help="new, or holding earlier backups, whose files are shared"
        )
        parser.add_argument("--keep", type=int, metavar="N", help="then delete all but the newest N backups")

    def handle(self, *args: Any, folder: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more.")
        backups = BackupFolder(folder)
        with backups.writing():
            manifest, faults = take_backup(backups)
            self.stdout.write(f"Backed up to {manifest}")
            if faults:
                lines = ["The site has damaged files, so no earlier backup was deleted.", *faults]
                raise CommandError("\n".join(lines))
            if keep:
                backups.prune(keep)
