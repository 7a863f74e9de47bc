import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from hangtime.celery import app


class Command(BaseCommand):
    help = "Run a Celery worker alone. `start` already includes one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Two at least, so that one long analysis does not hold up everyone's previews.
        default = max(2, (os.cpu_count() or 1) // 4)
        parser.add_argument(
            "--concurrency", type=int, default=default, help=f"jobs at once; default {default}"
        )

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        if concurrency < 1:
            raise CommandError("--concurrency must be 1 or more.")
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page's code
        app.worker_main(
            [
                "--quiet",
                "worker",
                "--pool=threads",  # they only wait: each job has a process of its own
                f"--concurrency={concurrency}",
                f"--hostname=hangtime-{os.getpid()}@%h",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
