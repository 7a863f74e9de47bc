import logging
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.utils.module_loading import import_string

from hangtime.operations.presence import SCHEDULER, keep_reporting

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Do the site's regular chores, such as expiring uploads. `start` already includes this."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit())
        # Not queued, so that chores go on without the broker, and in threads, so that none waits for another.
        with keep_reporting(SCHEDULER, len(settings.CHORES)):
            for path, seconds in settings.CHORES.items():
                threading.Thread(target=_repeat, args=[import_string(path), seconds], daemon=True).start()
            while True:
                time.sleep(1)


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            chore()
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        finally:
            connection.close()
        time.sleep(seconds)
