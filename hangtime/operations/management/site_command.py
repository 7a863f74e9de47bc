from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from hangtime.operations.backups.folder import BackupError
from hangtime.operations.health import check_database


class SiteCommand(BaseCommand):
    """Says in words that the database, a disk or the storage failed."""

    requires_system_checks = []
    needs_tables = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_tables:
                check_database()
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from error
        except Error as error:
            raise CommandError(f"Cannot use the database: {str(error).strip()}") from error
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            raise CommandError(f"{error.strerror or error}{where}.") from error
