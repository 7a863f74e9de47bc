"""Hash the footage of runs from an earlier release, so that copies of it are recognised too."""

import contextlib
import logging

from measurements.models import Run
from measurements.services import footage
from measurements.services.job_messages import JobRequest
from measurements.worker.copies import on_disk
from measurements.worker.perform import JobInterrupted, stopping, under_way
from measurements.worker.watchdog import ChildFailed, run_child

logger = logging.getLogger(__name__)


def hash_older_footage() -> None:
    """Gives way to any job, and goes on at the next call."""
    with contextlib.suppress(JobInterrupted):
        while not _is_needed_elsewhere() and (run := footage.unread().first()):
            footage.record(run, _read(run))


def _read(run: Run) -> str:
    def tick(progress: float = 0) -> None:
        if _is_needed_elsewhere():
            raise JobInterrupted

    try:
        with on_disk(run.video, tick) as path:
            request = JobRequest("footage", path, run.configuration.game_fps, None, None)
            return run_child(request, tick=tick, log=logger.warning).footage
    except (ChildFailed, FileNotFoundError) as error:
        logger.warning("The footage of run %s could not be read: %s", run.pk, error)
        return ""


def _is_needed_elsewhere() -> bool:
    return bool(under_way) or stopping.is_set()
