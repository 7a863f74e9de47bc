"""The process that opens a video. It reads one request, and knows nothing of Django or the database."""

import contextlib
import errno
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from measurements import engine
from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.work.messages import Measured, Outcome, Progress, Refused, Request

WIDEST_STILL = 1920
PROGRESS_STEP = 0.0001  # fine enough that an hour's capture still reports many times a minute


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for an answer
    request = msgspec.json.decode(sys.stdin.buffer.readline(), type=Request)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.nice(5)  # pages come first
    reported = 0.0

    def say(message: Progress | Outcome) -> None:
        answers.write(msgspec.json.encode(message) + b"\n")
        answers.flush()

    def progress(done: float) -> None:
        nonlocal reported
        if abs(done - reported) >= PROGRESS_STEP:
            reported = float(done)
            say(Progress(reported))

    outcome = Outcome()
    try:
        if request.kind == "probe":
            _probe(request, outcome)
        elif request.kind == "measure" and request.setup:
            _measure(Path(request.video), request.setup, outcome, progress)
        else:
            _leave_still(Path(request.video), request.frame, outcome)
    except Refusal as refusal:
        outcome.refused = Refused(refusal.cause, refusal.message)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        outcome = Outcome(disk_is_full=True)
    say(outcome)


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def _probe(request: Request, outcome: Outcome) -> None:
    from measurements.engine.video.probe import probe

    video = Path(request.video)
    found = outcome.probe = probe(video, capture_fps=request.capture_fps, game_fps=request.game_fps)
    if found.usable or found.cause == "capture_rate":
        marked = request.setup.character.frame if request.setup else 0
        _leave_still(video, marked if 0 <= marked < found.frames else 0, outcome)


def _measure(video: Path, setup: Setup, outcome: Outcome, progress: Callable[[float], None]) -> None:
    from measurements.engine.observe import observe
    from measurements.engine.trials import read_trials

    observation = observe(video, setup, progress)
    reading = read_trials(observation)
    capture = observation.capture
    outcome.measured = Measured(
        engine.VERSION, serial.dump(observation), reading, capture.fps, capture.frames
    )
    for frame in {setup.character.frame, *([reading.ledge.frame] if reading.ledge else [])}:
        with contextlib.suppress(Refusal):  # a missing picture does not undo the figures
            _leave_still(video, frame, outcome)


def _leave_still(video: Path, frame: int, outcome: Outcome) -> None:
    from measurements.engine.video.stills import read_still

    outcome.stills[frame] = read_still(video, frame, max_width=WIDEST_STILL)


if __name__ == "__main__":
    main()
