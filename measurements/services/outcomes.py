"""Say what a worker is to do with a run, and write back what it found."""

import contextlib
import dataclasses
from collections.abc import Sequence

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from accounts.services.site_lock import lock_site
from measurements import engine
from measurements.engine import results, serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.engine.setup.file import check_fits
from measurements.engine.video.report import Probe
from measurements.models import Analysis, DetectedTrial, FrameBlock, FrameTimes, Job, ReviewEntry, Run, Still
from measurements.models.frames import block_name
from measurements.models.runs import still_name
from measurements.services import (
    catalogue,
    footage,
    frames,
    inspections,
    jobs,
    rate_checks,
    rig_verdicts,
    sittings,
)
from measurements.services.details import is_same_rate, move_to_rate
from measurements.services.job_messages import JobRequest, Measured, Outcome
from measurements.services.locks import lock_runs
from measurements.services.replay import coincide
from measurements.services.run_states import Move, move


def request_for(job: Job, path: str) -> JobRequest:
    run = job.run
    wanted = frames.next_frames(run) if job.kind == Job.Kind.FRAMES else []
    marks, rate = run.marks_to_complete, run.configuration.game_fps
    # Under a claimed capture rate, another rate that fits only makes the refusal say so.
    is_rate_open = marks is not None and (_is_rate_open(run) or rate_checks.is_claimed(run))
    confirmed = sittings.confirmed_marks_for(run) if marks else None
    return JobRequest(
        job.kind, path, rate, run.capture_fps, run.setup, wanted, marks, is_rate_open, confirmed
    )


def _is_rate_open(run: Run) -> bool:
    """A rate that a setup gave, or that all other clips were measured at, outweighs a look at this one."""
    others = sittings.other_clips(run)
    measured_in = set(Analysis.objects.filter(run__in=others).values_list("run__configuration", flat=True))
    is_known = measured_in == {run.configuration_id} or run.configuration.is_announced
    return not ((run.given_marks or {}).get("game_fps") or is_known)


def record(job: Job, outcome: Outcome) -> None:
    # Files first: the run must not stay locked, with the site's changes behind it, while storage is slow.
    blocks, run = frames.in_blocks(outcome.frames), job.run
    stills: dict[int, str] = {}
    drawn: dict[int, str] = {}
    try:
        for frame in outcome.stills.keys() - set(run.stills.values_list("frame", flat=True)):
            stills[frame] = default_storage.save(still_name(Still(), ""), ContentFile(outcome.stills[frame]))
        for index, jpegs in blocks.items():
            drawn[index] = default_storage.save(block_name(FrameBlock(), ""), ContentFile(b"".join(jpegs)))
        stills, drawn = _record(job, outcome, blocks, dict(stills), dict(drawn))
    finally:
        for unused in (*stills.values(), *drawn.values()):
            with contextlib.suppress(OSError):  # `verify` finds strays
                default_storage.delete(unused)
    if blocks:
        frames.trim_cache()


@transaction.atomic
def _record(
    job: Job, outcome: Outcome, blocks: dict[int, list[bytes]], stills: dict[int, str], drawn: dict[int, str]
) -> tuple[dict[int, str], dict[int, str]]:
    """Returns the files of `stills` and `drawn` that no row took."""
    if outcome.found and not is_same_rate(outcome.found.game_fps, job.run.configuration.game_fps):
        lock_site()  # the run is about to move to another configuration
    waiting = sittings.waiting_for_marks_of(job.run) if outcome.measured else []
    if waiting:
        waiting = [each for each in lock_runs([one.pk for one in waiting]) if sittings.needs_marks(each)]
    if run := jobs.finish(job):
        for other in waiting:
            sittings.search_again(other)
        if job.kind == Job.Kind.FRAMES:
            frames.store(run, blocks, drawn)
        else:
            for frame in stills.keys() - set(run.stills.values_list("frame", flat=True)):
                Still.objects.create(run=run, frame=frame, image=stills.pop(frame))
            with catalogue.leaving(run):
                _follow(run, outcome)
        frames.queue_requested(run)
    return stills, drawn


def store_analysis(run: Run, measured: Measured, *, by_hand: bool = False) -> None:
    """Replaces the last analysis. Corrections and ticked flips stay, and so does the run's state."""
    Analysis.objects.filter(run=run).delete()
    Analysis.objects.create(
        run=run,
        engine_version=measured.engine_version,
        by_hand=by_hand,
        observation=measured.observation,
        reading=serial.dump(dataclasses.replace(measured.reading, trials=())),
        capture_fps=measured.capture_fps,
        frames=measured.frames,
    )
    inspections.store(run, measured.traced)
    confirmed = [trial.data["input"] for trial in run.trials.filter(flip_confirmed=True)]
    denied = [trial.data["input"] for trial in run.trials.filter(flip_denied=True)]

    def is_among(trial: results.Trial, inputs: Sequence[int]) -> bool:
        return any(coincide(trial.input, frame, run.frame_times.seconds) for frame in inputs)

    run.trials.all().delete()
    DetectedTrial.objects.bulk_create(
        DetectedTrial(
            run=run,
            number=number,
            kind=trial.kind,
            data=serial.dump(trial),
            flip_confirmed=is_among(trial, confirmed),
            flip_denied=is_among(trial, denied),
        )
        for number, trial in enumerate(measured.reading.trials, 1)
    )


def _follow(run: Run, outcome: Outcome) -> None:
    if outcome.times:
        _store_times(run, outcome.times)
    if outcome.probe:
        run.probe_data, run.footage = serial.dump(outcome.probe), outcome.footage
    if outcome.proposal:
        run.proposal_data = outcome.proposal
    if outcome.refused:
        _refuse(run, outcome.refused.cause, outcome.refused.message)
        inspections.store(run, outcome.traced)
        if outcome.failed_search:
            inspections.store_failed_search(run, outcome.failed_search)
            confirmed = sittings.confirmed_marks_for(run)
            # Another clip's marks were confirmed while this one was being searched.
            if sittings.needs_marks(run) and confirmed not in (None, outcome.failed_search.confirmed):
                sittings.search_again(run)
    elif outcome.found and (objection := _adopt(run, outcome.found)):
        _refuse(run, "duplicate", objection)
    elif outcome.measured:
        store_analysis(run, outcome.measured)
        _finish(run)
        if run.is_check:
            rig_verdicts.record(run)
        frames.request_event_frames(run, outcome.measured.reading.trials)
    elif outcome.probe:
        _follow_probe(run, outcome.probe)
    run.save()


def _finish(run: Run) -> None:
    if run.is_sent_back:
        asked = run.review_log.filter(action=ReviewEntry.Action.CHANGES).last()
        move(run, Move.FINISH_SENT_BACK, message=asked.reason if asked else "")
    else:
        move(run, Move.FINISH)


def _adopt(run: Run, found: Setup) -> str:
    """Keeps the marks that were found. At another game rate, says if that configuration has this footage."""
    run.setup_data = serial.dump(found)
    if is_same_rate(found.game_fps, run.configuration.game_fps):
        return ""
    move_to_rate(run, found.game_fps)
    return footage.objection_to(run)


def _store_times(run: Run, seconds: Sequence[float]) -> None:
    FrameTimes.objects.update_or_create(run=run, defaults={"packed": FrameTimes.pack(seconds)})


def _follow_probe(run: Run, probe: Probe) -> None:
    setup = run.setup or (run.marks_to_complete if probe.usable else None)
    if probe.cause and not probe.needs_rate:
        _refuse(run, probe.cause, probe.message)
    elif objection := footage.objection_to(run):
        _refuse(run, "duplicate", objection)
    elif run.refusal_cause:  # the setup that came with the upload
        _refuse(run, run.refusal_cause, run.message)
    elif probe.usable and setup is None and _may_resume_by_hand(run, probe):
        store_analysis(run, nothing_observed(run, probe), by_hand=True)
        move(run, Move.RESUME_BY_HAND)
    elif setup is None:
        move(run, Move.ASK_FOR_MARKS if probe.usable else Move.ASK_FOR_RATE)
    else:
        try:
            check_fits(setup, probe.width, probe.height, probe.frames)
        except Refusal as refusal:
            _refuse(run, refusal.cause, refusal.message)
        else:
            # Where the rate is in doubt the engine decides, as it does on the command line.
            move(run, Move.MEASURE)
            jobs.enqueue(run, Job.Kind.MEASURE)


def _may_resume_by_hand(run: Run, probe: Probe) -> bool:
    """A rate that has changed since needs the same check as it would have at the start."""
    last = Analysis.objects.filter(run=run, by_hand=True).first()
    if last is None:
        return False
    is_unchanged = is_same_rate(last.capture_fps, probe.capture_fps) and is_same_rate(
        last.reading["game_fps"], run.configuration.game_fps
    )
    return is_unchanged or not rate_checks.objection_to_timing_by_hand(run)


def nothing_observed(run: Run, probe: Probe) -> Measured:
    """What a run that is timed by hand starts from."""
    reading = serial.load(
        results.Reading, {"protocol": run.protocol, "game_fps": run.configuration.game_fps, "trials": []}
    )
    return Measured(engine.VERSION, {}, reading, probe.capture_fps, probe.frames)


def _refuse(run: Run, cause: str, message: str) -> None:
    move(run, Move.REFUSE, refusal_cause=cause, message=message)
