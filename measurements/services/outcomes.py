"""Write what a worker found to its run."""

import dataclasses

from django.core.files.base import ContentFile
from django.db import transaction

from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup_file import check_fits
from measurements.engine.video.report import Probe
from measurements.models import Analysis, Job, Run, Still, Trial
from measurements.services import jobs
from measurements.work.messages import Measured, Outcome


@transaction.atomic
def record(job: Job, outcome: Outcome) -> None:
    run = jobs.finish(job)
    if run is None:
        return
    for frame, jpeg in outcome.stills.items():
        if not run.stills.filter(frame=frame).exists():
            Still(run=run, frame=frame).image.save("still", ContentFile(jpeg))
    if job.kind == Job.Kind.STILL:
        if outcome.refused:
            Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, error=outcome.refused.message)
        return
    if outcome.refused:
        _refuse(run, outcome.refused.cause, outcome.refused.message)
    elif outcome.measured:
        _store_trials(run, outcome.measured)
    elif outcome.probe:
        _follow_probe(run, outcome.probe)
    if outcome.probe:
        run.probe_data = serial.dump(outcome.probe)
    run.save()


def _follow_probe(run: Run, probe: Probe) -> None:
    setup = run.setup
    if probe.cause and not probe.needs_rate:
        _refuse(run, probe.cause, probe.message)
    elif run.refusal_cause:  # the setup that came with the upload
        run.state = Run.State.REFUSED
    elif setup is None:
        run.state = Run.State.NEEDS_MARKS if probe.usable else Run.State.NEEDS_RATE
    else:
        try:
            check_fits(setup, probe.width, probe.height, probe.frames)
        except Refusal as refusal:
            _refuse(run, refusal.cause, refusal.message)
        else:
            # Where the rate is in doubt the engine decides, as it does on the command line.
            run.state = Run.State.MEASURING
            jobs.enqueue(run, Job.Kind.MEASURE)


def _refuse(run: Run, cause: str, message: str) -> None:
    run.state, run.refusal_cause, run.message = Run.State.REFUSED, cause, message


def _store_trials(run: Run, measured: Measured) -> None:
    Analysis.objects.filter(run=run).delete()
    Analysis.objects.create(
        run=run,
        engine_version=measured.engine_version,
        observation=measured.observation,
        reading=serial.dump(dataclasses.replace(measured.reading, trials=())),
        capture_fps=measured.capture_fps,
        frames=measured.frames,
    )
    run.trials.all().delete()
    Trial.objects.bulk_create(
        Trial(run=run, number=number, kind=trial.kind, data=serial.dump(trial))
        for number, trial in enumerate(measured.reading.trials, 1)
    )
    run.state = Run.State.MEASURED
