"""Run the child, and end it if it stops getting anywhere."""

import contextlib
import errno
import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Callable

import msgspec
from django.conf import settings

from measurements.engine.fault import OUR_FAULT
from measurements.services.job_messages import JobRequest, Outcome, Progress

COMMAND = [sys.executable, "-P", "-m", "measurements.worker.child"]
TICK = 0.5  # seconds
MAX_STDERR_BYTES = 1 << 16  # bytes of the child's standard error to log

_decoder: msgspec.json.Decoder[Progress | Outcome] = msgspec.json.Decoder(Progress | Outcome)


class ChildFailed(Exception):
    """The text is for the contributor."""


def run_child(request: JobRequest, *, tick: Callable[[float], None], log: Callable[[str], None]) -> Outcome:
    """Calls `tick(progress)` about twice a second. If that raises, the child is ended."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "TMPDIR": str(settings.FILE_UPLOAD_TEMP_DIR),
    }
    child = subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,  # stays open: its closing tells the child that this process is gone
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        env=environment,
        start_new_session=True,  # Ctrl-C is for the worker to handle, and is not a crash
    )
    assert child.stdin and child.stdout and child.stderr
    stderr = bytearray()
    with child:
        try:
            with contextlib.suppress(BrokenPipeError):  # dead already, which the next step reports
                child.stdin.write(msgspec.json.encode(request) + b"\n")
            if outcome := _listen(child.stdout.fileno(), child.stderr.fileno(), stderr, tick):
                if outcome.disk_is_full:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                return outcome
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(timeout=5)
            raise ChildFailed(_exit_reason(child.returncode))
        finally:
            child.kill()
            if stderr := (stderr + child.stderr.read()).strip():
                log(stderr.decode(errors="replace"))


def _listen(pipe: int, errors: int, stderr: bytearray, tick: Callable[[float], None]) -> Outcome | None:
    timeout = settings.STALL_SECONDS
    unread, done, waited = bytearray(), 0.0, 0.0
    ticked_at = time.monotonic()
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, selectors.EVENT_READ)
        selector.register(errors, selectors.EVENT_READ)
        while waited < timeout:
            ready = [key.fd for key, _ in selector.select(TICK)]
            if errors in ready:
                stderr += os.read(errors, MAX_STDERR_BYTES)
                del stderr[:-MAX_STDERR_BYTES]
            if pipe in ready:
                chunk = os.read(pipe, 1 << 20)
                if not chunk:
                    return None
                unread += chunk
                lines: list[bytearray] = []
                if b"\n" in chunk:  # an outcome of many megabytes is searched only once
                    *lines, unread = unread.split(b"\n")
                for message in map(_decoder.decode, lines):
                    if isinstance(message, Outcome):
                        return message
                    if message.done != done:
                        done, waited = message.done, 0.0
            if time.monotonic() - ticked_at >= TICK:
                tick(done)
                ticked_at = time.monotonic()
                waited += TICK  # counted, not read off a clock, so that a paused machine is not a hang
    raise ChildFailed(f"The analysis made no progress for {timeout:g} seconds, and was stopped.")


def _exit_reason(status: int | None) -> str:
    if status == -signal.SIGKILL:
        return "The system stopped the analysis, perhaps for lack of memory."
    if status is not None and status < 0:
        return f"The decoder crashed ({signal.strsignal(-status)}), which is a fault in Hangtime itself."
    return f"The analysis met an error, which the worker has logged. {OUR_FAULT}"
