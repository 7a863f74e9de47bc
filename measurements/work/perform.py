"""Take one job from its claim to its outcome."""

import logging
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db.models.fields.files import FieldFile

from measurements.models import Job
from measurements.services import jobs, outcomes
from measurements.work.messages import Outcome, Request
from measurements.work.watchdog import ChildFailed, run_child

logger = logging.getLogger(__name__)

COPY_CHUNK = 8 << 20
stopping = threading.Event()


class Interrupted(Exception):
    """The worker is stopping, or the job is no longer its own."""


def perform(job_id: int) -> None:
    job = None if stopping.is_set() else jobs.claim(job_id)
    if job is None:
        return
    try:
        outcomes.record(job, _outcome(job))
        logger.info("%s is done", job)
    except Interrupted:
        jobs.release(job)
    except ChildFailed as failure:
        jobs.fail(job, str(failure))
    except OSError as error:
        logger.exception("%s failed", job)
        jobs.fail(
            job, f"The worker could not use the site's storage ({error.strerror or 'no reason given'})."
        )
    except Exception:
        logger.exception("%s failed", job)
        jobs.fail(job, "The worker met a fault in Hangtime itself, which it has logged.")


def _outcome(job: Job) -> Outcome:
    def tick(progress: float) -> None:
        if stopping.is_set() or not jobs.beat(job, progress):
            raise Interrupted

    run = job.run
    with _on_disk(run.video, tick) as path:
        request = Request(job.kind, path, run.configuration.game_fps, run.capture_fps, run.setup, job.frame)
        return run_child(request, patience=settings.STALL_SECONDS, tick=tick)


@contextmanager
def _on_disk(video: FieldFile, tick: Callable[[float], None]) -> Iterator[str]:
    try:
        path = video.path
    except NotImplementedError:
        path = None
    if path:
        video.open("rb").close()  # a file that the site lost is the site's fault, and no refusal
        yield path
        return
    with tempfile.NamedTemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as copy, video.open("rb"):
        for chunk in video.chunks(COPY_CHUNK):
            copy.write(chunk)
            tick(0)
        copy.flush()
        yield copy.name
