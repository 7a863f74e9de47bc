"""How the queues stand. Read from the database, since a broker may have lost messages or hold two."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from hangtime.operations.models import Process
from measurements.models import Job
from measurements.services import jobs

LONG_WAIT = timedelta(minutes=10)


@dataclass(frozen=True)
class Queue:
    name: str
    waiting: int
    running: int
    oldest_seconds: float  # of those waiting
    workers: int
    slots: int


@dataclass(frozen=True)
class Stuck:
    job: Job
    why: str


def queues() -> list[Queue]:
    now = timezone.now()
    active = list(Job.objects.filter(state__in=Job.ACTIVE).values_list("kind", "state", "created_at"))
    processes = [process for process in Process.objects.all() if process.is_alive]
    found = []
    for name in jobs.QUEUES:
        own = [(state, created_at) for kind, state, created_at in active if jobs.queue_of(kind) == name]
        waits = [(now - created_at).total_seconds() for state, created_at in own if state == Job.State.QUEUED]
        slots = [process.slots for process in processes if process.role == name]
        found.append(
            Queue(name, len(waits), len(own) - len(waits), max(waits, default=0), len(slots), sum(slots))
        )
    return found


def stuck(unserved: set[str]) -> list[Stuck]:
    """`unserved` names the queues that have no worker."""
    silent = set(jobs.silent().values_list("pk", flat=True))
    found = []
    for job in _with_runs(Job.objects.filter(state__in=Job.ACTIVE)).order_by("pk"):
        queue, waiting = jobs.queue_of(job.kind), job.state == Job.State.QUEUED
        if job.pk in silent:
            found.append(
                Stuck(job, f"Its worker has been silent for over {settings.RECOVERY_SECONDS:g} seconds.")
            )
        elif waiting and queue in unserved:
            found.append(Stuck(job, f"No worker serves the {queue} queue."))
        elif job.error:
            found.append(Stuck(job, f"It is being tried again. {job.error}"))
        elif waiting and timezone.now() - job.created_at > LONG_WAIT:
            found.append(Stuck(job, "It has waited over ten minutes for a free worker."))
    return found


def recent_failures() -> QuerySet[Job]:
    recent = Q(state=Job.State.FAILED, created_at__gt=timezone.now() - timedelta(days=7))
    return _with_runs(Job.objects.filter(recent)).order_by("-pk")[:50]


def _with_runs(found: QuerySet[Job]) -> QuerySet[Job]:
    return found.select_related("run__configuration__game")
