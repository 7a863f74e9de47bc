from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.utils import timezone

from hangtime.operations.files import fault_in, names_in_storage, stored_files
from hangtime.operations.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Check every stored file against its hash, and list files that belong to nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--delete-strays", action="store_true", help="delete day-old files that belong to nothing"
        )

    def handle(self, *args: Any, delete_strays: bool, **options: Any) -> None:
        present = set(names_in_storage())
        before = stored_files()
        if delete_strays and present and not present & before.keys():
            raise CommandError("The database names none of the stored files. Is it this storage's own?")
        faults = {name: fault for name, file in before.items() if (fault := fault_in(file))}
        after = stored_files()  # the site may be running, and deleting
        faults = {name: fault for name, fault in faults.items() if name in after}
        for name, fault in faults.items():
            self.stdout.write(f"{fault}: {name} ({after[name].owner})")
        for name in sorted(present - before.keys() - after.keys()):
            # A young one may be an upload whose run is about to be saved.
            if delete_strays and timezone.now() - default_storage.get_modified_time(name) > timedelta(days=1):
                default_storage.delete(name)
                self.stdout.write(f"deleted stray: {name}")
            else:
                self.stdout.write(f"stray: {name}")
        if faults:
            raise CommandError(f"{len(faults)} of {len(before)} files are missing or changed.")
        new = sum(not file.sha256 for file in before.values())
        self.stdout.write(
            f"Files that match their hashes: {len(before) - new}. Hashed for the first time: {new}."
        )
