from typing import Any

from django.core.management import BaseCommand

from measurements.public import index


class Command(BaseCommand):
    help = "Rebuild the index behind the public lists, search and counts from the publications."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Public versions indexed: {index.rebuild()}.")
