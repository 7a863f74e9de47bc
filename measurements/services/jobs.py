"""Job state. Brokers lose messages and deliver them twice, so every step is a conditional update."""

import contextlib
import logging
import uuid
from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from measurements.models import Job, Run
from measurements.services.locks import lock_run_alone
from measurements.services.run_states import Move, move

logger = logging.getLogger(__name__)

TASK = "measurements.work_on"
MAX_ATTEMPTS = 3
RESEND_FRONT = 25
ANALYSIS, QUICK = QUEUES = ("analysis", "quick")


def queue_of(kind: str) -> str:
    return ANALYSIS if kind == Job.Kind.MEASURE else QUICK


def log_for(job: Job) -> "logging.LoggerAdapter[logging.Logger]":
    return logging.LoggerAdapter(logger, {"run": job.run_id, "job": job.pk, "attempt": job.attempts})


def enqueue(run: Run, kind: Job.Kind) -> Job:
    """Replace whatever `run` was waiting for. Call with its row locked."""
    run.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, claim=None)
    job = Job.objects.create(run=run, kind=kind)
    transaction.on_commit(lambda: send(job))
    return job


def send(job: Job) -> bool:
    try:
        current_app.send_task(TASK, args=[job.pk], queue=queue_of(job.kind), retry=False)
    except Exception as error:  # each broker has its own errors, and none may cost an upload
        log_for(job).warning("%s could not be queued, and will be sent again: %s", job, error)
        return False
    with contextlib.suppress(DatabaseError):  # at worst it is sent twice
        Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(sent_at=timezone.now())
    return True


def active_job(run: Run) -> Job | None:
    return run.jobs.filter(state__in=Job.ACTIVE).first()


def claim(job_id: int) -> Job | None:
    token = uuid.uuid4()
    Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, claim=token, attempts=F("attempts") + 1, heartbeat_at=timezone.now()
    )
    return Job.objects.select_related("run__configuration").filter(pk=job_id, claim=token).first()


def beat(job: Job, progress: float) -> bool:
    """False once the job is no longer this worker's."""
    return bool(_held(job).update(heartbeat_at=timezone.now(), progress=progress))


def release(job: Job) -> None:
    """Hand a job back at no cost to it, because the worker is stopping."""
    _held(job).update(
        state=Job.State.QUEUED, claim=None, attempts=F("attempts") - 1, progress=0, sent_at=None
    )


def finish(job: Job) -> Run | None:
    """The locked run to write the outcome to, if the job is still this worker's. Call in a transaction."""
    run = lock_run_alone(job.run_id)
    return run if _held(job).update(state=Job.State.DONE, claim=None, progress=1) else None


@transaction.atomic
def fail(job: Job, reason: str, *, pause: bool = False, is_final: bool = False) -> None:
    """Try again, or after the last attempt tell the contributor `reason`. A pause lets an outage pass."""
    run = lock_run_alone(job.run_id)
    again = job.attempts < MAX_ATTEMPTS and not is_final
    state = Job.State.QUEUED if again else Job.State.FAILED
    sent_at = timezone.now() if pause else None  # the sweeper will take it for a lost message
    if not (run and _held(job).update(state=state, claim=None, progress=0, sent_at=sent_at, error=reason)):
        return
    log_for(job).warning("%s, attempt %s: %s", job, job.attempts, reason)
    if again:
        if not pause:
            transaction.on_commit(lambda: send(job))
    elif job.kind != Job.Kind.FRAMES:
        message = (
            f"{reason} Hangtime tried {MAX_ATTEMPTS} times. Your upload is kept, so there is no need to "
            "send it again. Try again later; if it fails again, tell the site's administrator."
        )
        move(run, Move.FAIL, message=reason if is_final else message)
        run.save()


def sweep() -> None:
    """Take jobs back from dead workers, and resend those whose message may be lost. Safe to run anywhere."""
    for job in silent():
        fail(job, "The worker stopped answering.")
    for queue in QUEUES:
        # Only the front, or a long backlog would be sent whole again and again.
        for job in _waiting(queue)[:RESEND_FRONT]:
            if (job.sent_at is None or job.sent_at < _a_while_ago()) and not send(job):
                return


def neglected(queue: str) -> Job | None:
    """The oldest of the queue's jobs that no worker has touched for a while."""
    waiting = _waiting(queue).alias(touched_at=Coalesce("heartbeat_at", "created_at"))
    return waiting.filter(touched_at__lt=_a_while_ago()).first()


def silent() -> QuerySet[Job]:
    """A worker beats twice a second, even while its decoder is stuck."""
    return Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=_a_while_ago())


def _waiting(queue: str) -> QuerySet[Job]:
    kinds = [kind for kind in Job.Kind if queue_of(kind) == queue]
    return Job.objects.filter(state=Job.State.QUEUED, kind__in=kinds).order_by("pk")


def _a_while_ago() -> datetime:
    return timezone.now() - timedelta(seconds=settings.RECOVERY_SECONDS)


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, claim=job.claim)
