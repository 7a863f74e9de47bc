"""Keep the site's processes running, and stop them together."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.core.management import CommandError

GRACE = 15  # seconds for a process to stop before it is killed
MAX_RESTARTS_A_MINUTE = 3
PR_SET_PDEATHSIG = 1


@dataclass
class Service:
    name: str
    module: Sequence[str]  # arguments to `python -m`
    sockets: Sequence[int] = ()
    runs_once: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)
    process: "subprocess.Popen[bytes] | None" = None
    deaths: list[float] = field(default_factory=list)


class Supervisor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        paths = os.pathsep.join(filter(None, sys.path))
        self._environment = {**os.environ, "PYTHONPATH": paths, "PYTHONUNBUFFERED": "1", **environment}
        self._services: list[Service] = []
        self.stopping = False

    def __enter__(self) -> "Supervisor":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._note_signal)
        return self

    def __exit__(self, *error: object) -> None:
        processes = [service.process for service in self._services if service.process]
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + GRACE
        for process in processes:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            _end_group(process)

    def start(self, service: Service) -> None:
        self._services.append(service)
        self._spawn(service)

    def restart_stopped(self) -> None:
        """Restart what has died, then wait a moment."""
        for service in self._services:
            if self.stopping or service.process is None or service.process.poll() is None:
                continue
            status = _end_group(service.process)
            service.process = None
            if service.runs_once:
                continue
            now = time.monotonic()
            service.deaths = [death for death in service.deaths if now - death < 60] + [now]
            if len(service.deaths) > MAX_RESTARTS_A_MINUTE:
                raise CommandError(f"The {service.name} keeps stopping. Its own messages are above.")
            print(f"The {service.name} stopped with status {status}. Starting it again.", file=sys.stderr)
            self._spawn(service)
        time.sleep(0.2)

    def _note_signal(self, number: int, frame: object) -> None:
        self.stopping = True

    def _spawn(self, service: Service) -> None:
        service.process = subprocess.Popen(
            [sys.executable, "-P", "-m", *service.module],
            stdin=subprocess.DEVNULL,
            env={**self._environment, **service.environment},
            pass_fds=service.sockets,
            start_new_session=True,  # Ctrl-C comes here alone, and is passed on once
            preexec_fn=_stop_with_parent,
        )


def _end_group(process: "subprocess.Popen[bytes]") -> int:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    return process.wait()


def _stop_with_parent() -> None:
    """Even a supervisor that is killed outright leaves nothing holding the port."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
