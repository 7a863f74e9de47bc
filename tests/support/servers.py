"""Real Redis and PostgreSQL servers of the tests' own, as fixtures."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.site import PATIENCE, wait_until


@pytest.fixture
def redis_url(tmp_path):
    program = shutil.which("redis-server") or pytest.skip("redis-server is not on PATH.")
    port = _free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _serving(command, tmp_path, "Ready to accept connections"):
        yield f"redis://127.0.0.1:{port}/0"


@pytest.fixture
def postgres_url():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1]) or pytest.skip("PostgreSQL is not installed.")
    # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="hangtime-postgres-") as name:
        folder, port = Path(name), _free_port()
        if user:
            shutil.chown(folder, **user)
        options = ["--username=hangtime", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "data", *options], cwd=folder, check=True, stdout=subprocess.DEVNULL, **user)
        postgres = Path(initdb).resolve().with_name("postgres")
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with _serving(command, folder, "ready to accept connections", **user):
            yield f"postgres://hangtime@127.0.0.1:{port}/postgres"


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _serving(command, folder, ready, **options):
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **options)
    try:
        wait_until(lambda: ready in log.read_text() or server.poll() is not None, log.read_text)
        assert server.poll() is None, log.read_text()
        yield
    finally:
        server.send_signal(signal.SIGINT)
        server.wait(PATIENCE)
