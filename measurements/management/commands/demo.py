import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from measurements.services.demonstration import publish_demonstration


class Command(BaseCommand):
    help = "Film a small synthetic game, queue it, and publish it as a demonstration. Needs a running worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--address", default=settings.SITE_URL, help="the site's, for the printed link")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that half-made clips are removed
        try:
            publication = publish_demonstration(say=lambda line: self.stdout.write(f"Demonstration: {line}"))
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(f"The demonstration is at {address}{publication.configuration.get_absolute_url()}")
