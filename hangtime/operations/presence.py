"""Workers and the scheduler say that they are there in the database, which outlasts the broker."""

import contextlib
import logging
import os
import socket
import threading
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from hangtime.operations.models import Process
from measurements import engine
from measurements.worker.perform import under_way

logger = logging.getLogger(__name__)

SCHEDULER = "scheduler"


@contextlib.contextmanager
def keep_reporting(role: str, slots: int) -> Iterator[None]:
    process = Process(name=f"{socket.gethostname()}:{os.getpid()}", role=role, slots=slots)
    leaving = threading.Event()
    reporter = threading.Thread(target=_report_until, args=(leaving, process), name="presence", daemon=True)
    reporter.start()
    try:
        yield
    finally:
        leaving.set()
        reporter.join(5)


def _report_until(leaving: threading.Event, process: Process) -> None:
    process.engine_version = engine.VERSION
    while not leaving.is_set():
        process.jobs = sorted(under_way)
        process.seen_at = timezone.now()
        try:
            process.save()
        except Error as error:
            logger.warning("Could not report to the database as %s: %s", process.role, error)
            # SQLite deletes its index file when the last connection closes, and cannot be read without it.
            # A full disk has no room for a new one, so this connection is what keeps the pages readable.
            if connection.vendor != "sqlite":
                connection.close()
        leaving.wait(settings.RECOVERY_SECONDS / 6)
    with contextlib.suppress(Error):
        process.delete()
    connection.close()
