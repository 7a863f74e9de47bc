"""What each kind of job does with the video. Runs in a worker's child, without Django."""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from measurements import engine
from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.services.job_messages import JobRequest, Measured, Outcome, Traced

MAX_STILL_WIDTH = 1920
MAX_FRAME_WIDTH = 1280  # the viewer keeps thousands
FRAME_QUALITY = 80
EVIDENCE = ("input", "rise", "apex", "fall", "landing")
OBSERVING_SHARE = 0.7  # of the progress bar; cutting the close-ups has the rest

OnProgress = Callable[[float], None]


def run_request(request: JobRequest, outcome: Outcome, progress: OnProgress) -> None:
    """Fills `outcome` as it goes, so that what came before a Refusal is kept."""
    video = Path(request.video)
    if request.kind == "probe":
        _probe(video, request, outcome)
        if outcome.probe and (outcome.probe.usable or outcome.probe.needs_rate):
            _hash_footage(video, outcome, progress)
    elif request.kind == "footage":
        _hash_footage(video, outcome, progress)
    elif request.kind == "measure" and request.setup:
        _measure(video, request.setup, outcome, progress)
    else:
        _draw_frames(video, request.frames, outcome, progress)


def _probe(video: Path, request: JobRequest, outcome: Outcome) -> None:
    from measurements.engine.video.probe import probe

    found = outcome.probe = probe(video, capture_fps=request.capture_fps, game_fps=request.game_fps)
    marked = request.setup.character if request.setup else None
    if found.usable:
        outcome.times = _times(video, request.game_fps, request.capture_fps)
    if found.usable and not request.setup:
        from measurements.engine.finding.propose import propose

        with contextlib.suppress(Refusal):  # a person can mark it all the same
            proposal = propose(video, capture_fps=request.capture_fps)
            outcome.proposal, marked = serial.dump(proposal), proposal.character
    if found.usable or found.cause == "capture_rate":
        _add_stills(video, [marked.frame if marked and 0 <= marked.frame < found.frames else 0], outcome)


def _hash_footage(video: Path, outcome: Outcome, progress: OnProgress) -> None:
    from measurements.worker.footage import footage_of

    outcome.footage = footage_of(video, progress)


def _measure(video: Path, setup: Setup, outcome: Outcome, progress: OnProgress) -> None:
    from measurements.engine.trials import read_trials
    from measurements.inspection.cutting import cut_pictures
    from measurements.inspection.record import inspect_video

    inspection, refusal = inspect_video(video, setup, lambda done: progress(OBSERVING_SHARE * done))
    observation = inspection.observation
    reading = read_trials(observation) if observation else None
    pictures = cut_pictures(
        video, inspection, reading, progress=lambda done: progress(1 - (1 - OBSERVING_SHARE) * (1 - done))
    )
    traced = Traced(serial.dump(inspection.own_trace), serial.dump(pictures))
    if refusal:
        outcome.traced = traced
        raise refusal
    assert observation and reading
    capture = observation.capture
    outcome.times = list(observation.frame_times)
    outcome.measured = Measured(
        engine.VERSION, serial.dump(observation), reading, capture.fps, capture.frames, traced
    )
    frames = [setup.character.frame, reading.ledge.frame if reading.ledge else None]
    if first := next((t for t in reading.trials if t.kind == setup.protocol and t.rise is not None), None):
        frames += [getattr(first, event) for event in EVIDENCE]
    _add_stills(video, [frame for frame in frames if frame is not None], outcome)


def _times(video: Path, game_fps: float, capture_fps: float | None) -> list[float]:
    from measurements.engine.video.capture import open_capture

    with open_capture(video, game_fps=game_fps, capture_fps=capture_fps) as capture:
        return [float(time) for time in capture.times]


def _add_stills(video: Path, frames: Iterable[int], outcome: Outcome) -> None:
    from measurements.engine.video.stills import read_stills

    with contextlib.suppress(Refusal):  # a missing picture does not undo the figures
        outcome.stills.update(read_stills(video, frames, max_width=MAX_STILL_WIDTH))


def _draw_frames(video: Path, frames: list[int], outcome: Outcome, progress: OnProgress) -> None:
    from measurements.engine.video.stills import read_stills

    outcome.frames = dict.fromkeys(frames, b"")  # what stays empty is damaged
    for done, (frame, jpeg) in enumerate(
        read_stills(video, frames, max_width=MAX_FRAME_WIDTH, quality=FRAME_QUALITY), 1
    ):
        outcome.frames[frame] = jpeg
        progress(done / len(frames))
