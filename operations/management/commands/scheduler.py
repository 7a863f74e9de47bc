import logging
import signal
import sys
import time
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.utils.module_loading import import_string

from operations.presence import SCHEDULER, keep_reporting

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Do the site's regular chores, such as expiring uploads. `start` already includes this."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit())
        # Called here and not queued, so that chores go on while the broker is away.
        due = dict.fromkeys(settings.CHORES, 0.0)
        with keep_reporting(SCHEDULER, 1):
            while True:
                chore = min(due, key=due.__getitem__)
                time.sleep(max(0, due[chore] - time.monotonic()))
                _do(chore)
                due[chore] = time.monotonic() + settings.CHORES[chore]


def _do(chore: str) -> None:
    try:
        import_string(chore)()
    except Exception:
        logger.exception("%s failed, and will be tried again", chore)
    finally:
        connection.close()
