from celery import shared_task, signals

from measurements.services import jobs
from measurements.worker.perform import perform, stopping


@shared_task(name=jobs.TASK)
def work_on(job_id: int) -> None:
    perform(job_id)


@signals.worker_shutting_down.connect
def hand_jobs_back(**_: object) -> None:
    stopping.set()
