"""The Celery task, and the sweeper that every worker runs beside it."""

import logging
import threading

from celery import shared_task, signals
from django.conf import settings
from django.db import connection

from measurements.services import jobs
from measurements.work.copies import clear_old_copies
from measurements.work.perform import perform, stopping
from measurements.work.scratch import clear_leftovers

logger = logging.getLogger(__name__)


@shared_task(name=jobs.TASK)
def work_on(job_id: int) -> None:
    perform(job_id)


@signals.worker_ready.connect
def start_sweeping(**_: object) -> None:
    # A thread and not a scheduled task: the sweeper is there for when the queue cannot be trusted.
    threading.Thread(target=_sweep_until_stopped, name="sweeper", daemon=True).start()


@signals.worker_shutting_down.connect
def hand_jobs_back(**_: object) -> None:
    stopping.set()


def _sweep_until_stopped() -> None:
    while not stopping.is_set():
        try:
            clear_old_copies()
            clear_leftovers()
            jobs.sweep()
        except Exception:
            logger.exception("The sweep failed, and will be tried again")
        finally:
            connection.close()
        stopping.wait(settings.RECOVERY_SECONDS / 6)
