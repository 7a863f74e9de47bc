import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from hangtime.celery import app
from hangtime.launch.services import workers
from hangtime.launch.supervisor import Supervisor
from hangtime.operations.presence import keep_reporting
from measurements.services.jobs import ANALYSIS, QUEUES, QUICK
from measurements.worker.recovery import recovering_jobs

SLOTS = {ANALYSIS: max(1, (os.cpu_count() or 1) // 2), QUICK: 4}


class Command(BaseCommand):
    help = "Run workers alone. `start` already includes them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="default: a worker for each")
        defaults = ", ".join(f"{slots} for {queue}" for queue, slots in SLOTS.items())
        parser.add_argument("--concurrency", type=int, help=f"jobs at once; default {defaults}")

    def handle(self, *args: Any, queue: str | None, concurrency: int | None, **options: Any) -> None:
        if concurrency is not None and concurrency < 1:
            raise CommandError("--concurrency must be 1 or more.")
        if queue:
            _work(queue, concurrency or SLOTS[queue])
            return
        with Supervisor({}) as supervisor:
            for service in workers(*([f"--concurrency={concurrency}"] if concurrency else [])):
                supervisor.start(service)
            while not supervisor.stopping:
                supervisor.restart_stopped()


def _work(queue: str, slots: int) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page's code
    if not settings.PRODUCTION:  # seven lines about root, from each worker, would bury the site's address
        warnings.simplefilter("ignore", SecurityWarning)
    with keep_reporting(queue, slots), recovering_jobs(queue):
        app.worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={queue}",
                "--pool=threads",  # they only wait: each job has a process of its own
                f"--concurrency={slots}",
                f"--hostname={queue}-{os.getpid()}@%h",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
