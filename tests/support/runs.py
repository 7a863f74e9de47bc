"""Runs for tests: real uploads worked on by the real child process, and measured ones that need no video."""

import io
import itertools
from dataclasses import replace

import msgspec
from django.core.files.base import ContentFile
from PIL import Image

from measurements.engine import serial
from measurements.engine.results import Reading, Trial
from measurements.engine.video.report import Probe
from measurements.models import Job, Run
from measurements.services import back_catalogue, jobs, outcomes, runs
from measurements.services.catalogue import Conditions
from measurements.services.details import RunDetails
from measurements.services.frames import Urgency, request_frames
from measurements.services.job_messages import Measured, Outcome
from measurements.services.spreadsheet.sheet import Sheet
from measurements.worker.perform import perform

_serial = itertools.count()

PROBE = Probe(
    usable=True,
    cause=None,
    message="Filmed at 240 fps, which is fast enough.",
    needs_rate=False,
    frames=2400,
    width=480,
    height=360,
    rotation=0,
    mirrored=False,
    container="MP4",
    codec="h264",
    container_fps=240.0,
    capture_fps=240.0,
    rate_source="timestamps",
    duration=10.0,
    gaps=(),
    missing_frames=0,
    cut_short=False,
)


SLOWED = replace(
    PROBE,
    usable=False,
    cause="capture_rate",
    message="Is it slow motion? Then state the rate at which it was filmed (capture_fps), such as 240.",
    needs_rate=True,
    container_fps=30.0,
    capture_fps=30.0,
)


def upload(user, video=None, *, setup=None, game="Leap", platform="Console", **details):
    """`video` is a path, bytes, or by default unique rubbish. `setup` is a Setup or bytes."""
    if video is None:
        video = b"not a video %d" % next(_serial)
    if setup is not None and not isinstance(setup, bytes):
        setup = msgspec.json.encode(setup)
    return runs.upload_run(
        contributor=user,
        video=ContentFile(video if isinstance(video, bytes) else video.read_bytes(), "capture.mp4"),
        details=RunDetails(
            game=game, conditions=Conditions(platform), **{"game_fps": 60, "protocol": "jump"} | details
        ),
        setup_file=None if setup is None else ContentFile(setup),
    )


def work(run, *, frames=False):
    """Do the run's jobs as a worker would, without a queue. The viewer's frames are drawn only if asked."""
    waiting = run.jobs.filter(state=Job.State.QUEUED).exclude(kind="" if frames else "frames")
    while job := waiting.first():
        perform(job.pk)
    run.refresh_from_db()
    return run


def measured(user, trials, *, protocol="jump", case="", ledge=None, play=(), **details):
    return finished(upload(user, protocol=protocol, case=case, **details), trials, ledge=ledge, play=play)


def finished(run, trials, *, ledge=None, play=()):
    """As if a worker had read these trials in a run that was waiting for one."""
    reading = Reading(
        run.protocol,
        60.0,
        tuple(trials),
        run.case or None,
        has_boundary=bool(ledge),
        ledge=ledge,
        play=tuple(play),
    )
    frames = max([200 * len(reading.trials) + 3200, *(200 + (trial.input or 0) for trial in reading.trials)])
    picture = io.BytesIO()
    Image.new("RGB", (PROBE.width, PROBE.height), "teal").save(picture, "JPEG")
    outcome = Outcome(
        probe=PROBE,
        measured=Measured("1", {}, reading, PROBE.capture_fps, PROBE.frames),
        stills={ledge.frame if ledge else 0: picture.getvalue()},
        times=[frame / PROBE.capture_fps for frame in range(frames)],
    )
    # One outcome stands for both jobs.
    Run.objects.filter(pk=run.pk).update(state=Run.State.MEASURING, probe_data=serial.dump(PROBE))
    outcomes.record(jobs.claim(jobs.active_job(run).pk), outcome)
    run.frame_blocks.all().delete()  # there is no video to draw them from
    run.jobs.filter(state=Job.State.QUEUED).delete()
    run.refresh_from_db()
    return run


def drawn(run, wanted):
    """With these frames in the viewer's cache. Each is its own name, in place of a picture."""
    request_frames(run, wanted, Urgency.AWAITED)
    pictures = {frame: b"frame %d" % frame for frame in wanted}
    outcomes.record(jobs.claim(jobs.active_job(run).pk), Outcome(frames=pictures))
    return run


def entered(editor, **cells):
    """A publication from one row of the back catalogue, such as `air_time="29 x10", issue=3`."""
    row = {"game": "Leap", "platform": "Console", "frame_rate": 60} | cells
    batch = back_catalogue.enter(
        sheet=Sheet({1: {key: str(cell) for key, cell in row.items()}}), editor=editor
    )
    assert batch.faults == ()
    return batch.publications[0]


def jumps(count=10, *, up=10, **changes):
    """Jumps that agree: `up` frames rising, 2 at the top, 9 falling, after a delay of 2.5 frames."""
    counts = {
        "anticipation": 0,
        "rise_to_apex": up,
        "apex_hold": 2,
        "fall_to_landing": 9,
        "air_time": up + 11,
    }
    heights = (*(step / up for step in range(up + 1)), 1, 1, *(1 - step / 10 for step in range(1, 11)))
    trials = []
    for index in range(count):
        rise = 200 * index + 32
        trial = Trial(
            kind="jump",
            input=rise - 12,
            release=rise + 40,
            rise=rise,
            apex=rise + 4 * up,
            fall=rise + 4 * (up + 2),
            landing=rise + 4 * (up + 11),
            counts={name: (value, value) for name, value in counts.items()},
            response_ms=(2.55 + 0.9 * index / max(count - 1, 1)) * 1000 / 60,
            response_doubt_ms=2.0,
            held_ms=216.0,
            heights=heights,
        )
        trials.append(replace(trial, **changes))
    return trials


def presses(kind, offsets, *, window, speed=None):
    """One press at each offset, in a game that accepts them up to `window`."""
    return [
        Trial(
            kind=kind,
            input=3000 + 200 * index,
            accepted=offset <= window,
            offsets=(offset,),
            seen_offset=offset + 3 if kind == "buffer" else offset - 3,
            speed=speed,
            counts={"buffer_delay": (0, 0)} if kind == "buffer" and offset <= window else {},
        )
        for index, offset in enumerate(offsets)
    ]
