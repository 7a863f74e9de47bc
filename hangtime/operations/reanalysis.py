"""Measure old runs with today's engine. Nothing changes until an editor adopts a reading."""

import logging

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.urls import reverse

from accounts.models import Role, User
from accounts.services.notices import notify
from hangtime.operations.differences import differences
from hangtime.operations.models import Reanalysis
from measurements import engine
from measurements.engine import serial
from measurements.engine.results import Reading
from measurements.models import Analysis, Job, Run
from measurements.services import outcomes
from measurements.services.job_messages import JobRequest, Measured
from measurements.services.locks import lock_runs
from measurements.worker.copies import on_disk
from measurements.worker.watchdog import run_child

logger = logging.getLogger(__name__)


def measurable() -> QuerySet[Run]:
    """Editors are shown the readings, so a private run is left out until it is sent."""
    states = (Run.State.MEASURED, Run.State.CHANGES, Run.State.APPROVED)
    found = Run.objects.filter(state__in=states, analysis__by_hand=False, is_private=False)
    return found.exclude(video="").order_by("pk")


def outdated() -> QuerySet[Run]:
    runs = measurable().exclude(analysis__engine_version=engine.VERSION)
    return runs.exclude(analysis__reanalysis__new_engine=engine.VERSION)


def reanalyse(run: Run) -> Reanalysis | None:
    """None if the run was deleted or measured anew meanwhile."""
    stored = run.analysis
    old = serial.load(Reading, stored.reading | {"trials": [trial.data for trial in run.trials.all()]})
    with on_disk(run.video, lambda: None) as path:
        request = JobRequest(Job.Kind.MEASURE, path, run.configuration.game_fps, run.capture_fps, run.setup)
        outcome = run_child(
            request, tick=lambda _: None, log=lambda text: logger.warning("%s", text, extra={"run": run.pk})
        )
    if outcome.measured:
        found = differences(old, outcome.measured.reading)
    else:
        found = [("The capture", "measured", f"refused: {outcome.refused and outcome.refused.message}")]
    values = {
        "new_engine": engine.VERSION,
        "differences": found,
        "measured": msgspec.json.encode(outcome.measured).decode() if found and outcome.measured else "",
    }
    with transaction.atomic():
        if not (lock_runs([run.pk]) and Analysis.objects.filter(pk=stored.pk).exists()):
            return None
        Reanalysis.objects.filter(analysis=stored).delete()
        return Reanalysis.objects.create(analysis=stored, **values)


def notify_editors(*, differing: int) -> None:
    for editor in User.objects.filter(is_active=True, role__in=[Role.EDITOR, Role.ADMINISTRATOR]):
        notify(
            user=editor,
            subject=f"Engine {engine.VERSION} reads {differing} run{pluralize(differing)} differently",
            body="No run or publication has changed. Compare the readings, and adopt those that are better.",
            path=reverse("operations:reanalyses"),
        )


@transaction.atomic
def adopt(*, reanalysis_id: int) -> Run | None:
    """Make the new reading the run's own. None if it is gone, or the run has moved on."""
    offered = Reanalysis.objects.filter(pk=reanalysis_id).exclude(measured="")
    run = next(iter(lock_runs(offered.values_list("analysis__run", flat=True))), None)
    reanalysis = offered.first()
    if not (run and reanalysis and measurable().filter(pk=run.pk).exists()):
        return None
    reanalysis.delete()
    outcomes.store_analysis(run, msgspec.json.decode(reanalysis.measured, type=Measured))
    return run
