"""A site as production runs it: a process for each part, and no disk shared between them."""

import contextlib
import json
import os
import signal
import subprocess

import psycopg
import requests

from tests.support.servers import free_ports
from tests.support.site import Site, descendants, wait_until

METRICS_TOKEN = "a token for metrics"


class Cluster(Site):
    def __init__(self, folder, environment):
        shared = {
            "HANGTIME_SECRET_KEY": "0123456789abcdef" * 4,
            "HANGTIME_LOG_FORMAT": "json",
            "HANGTIME_METRICS_TOKEN": METRICS_TOKEN,
            "PYTHONUNBUFFERED": "1",
        }
        super().__init__(folder, shared | environment)
        [self.port] = free_ports(1)
        self.url = f"http://127.0.0.1:{self.port}"
        self.parts = {}
        self.commands = {
            "web": ["web", "--port", str(self.port)],
            "quick": ["worker", "--queue", "quick"],
            "analysis": ["worker", "--queue", "analysis", "--concurrency", "1"],
            "second analysis": ["worker", "--queue", "analysis", "--concurrency", "1"],
            "scheduler": ["scheduler"],
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self.parts):
            self.kill(name)

    def prepare(self, command=("prepare",)):
        done = self.command(*command)
        assert done.returncode == 0, done.stderr
        self._log.write_text(done.stdout)

    def run(self, *names):
        """Start those of these parts that are not running."""
        for name in set(names) - self.parts.keys():
            home = "web" if name == "scheduler" else name  # it clears the web server's unfinished uploads
            environment = self.environment | {"HANGTIME_DATA": str(self.folder / home)}
            with self._log.open("a") as log:
                self.parts[name] = subprocess.Popen(
                    [*self.program, *self.commands[name]],
                    cwd=self.folder,
                    env=environment,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        if "web" in names:
            self.process = self.parts["web"]
            wait_until(self._answers, lambda: self.output)

    def kill(self, name):
        """As a power cut would."""
        part = self.parts.pop(name)
        for pid in [part.pid, *descendants(part.pid)]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        part.wait()

    def decoders(self, name):
        return [
            pid for pid, command in descendants(self.parts[name].pid).items() if "worker.child" in command
        ]

    def rows(self, query, *values):
        with psycopg.connect(self.environment["DATABASE_URL"]) as connection:
            return connection.execute(query, values).fetchall()

    def logged(self, **fields):
        lines = [json.loads(line) for line in self.output.splitlines() if line.startswith('{"time"')]
        return [line for line in lines if fields.items() <= line.items()]

    def wait_for_workers(self, *names):
        pids = {str(self.parts[name].pid) for name in names}
        wait_until(
            lambda: (
                pids <= {name.split(":")[-1] for [name] in self.rows("SELECT name FROM operations_process")}
            )
        )

    def _answers(self):
        assert self.parts["web"].poll() is None, self.output
        with requests.Session() as session, contextlib.suppress(requests.ConnectionError):
            session.trust_env = False
            return session.get(f"http://127.0.0.1:{self.port}/healthz", timeout=60).ok
        return False
