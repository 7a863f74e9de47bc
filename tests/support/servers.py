"""Real Redis, PostgreSQL and S3 servers of the tests' own, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import boto3
import psycopg
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.site import PATIENCE, ROOT, wait_until

ACCESS_KEY, SECRET_KEY = "hangtime-tests", "not-a-secret"


def program(name):
    """From PATH, or from where `.ci/run` puts those that Debian lacks."""
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed.")


def free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Server:
    def __init__(self, command, folder, ready, *, stop_with=signal.SIGKILL, **options):
        """`ready` is what it prints when it is."""
        self._command, self._folder, self._ready = command, folder, ready
        self._stop_with, self._options = stop_with, options
        self._log = folder / "server.log"

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder, stdout=log, stderr=log, **self._options
            )
        wait_until(lambda: self._ready in self._log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self._log.read_text()
        return self

    def stop(self, *_):
        self.process.send_signal(self._stop_with)
        self.process.wait(PATIENCE)

    __enter__, __exit__ = start, stop


@contextmanager
def _folder():
    with tempfile.TemporaryDirectory(prefix="hangtime-server-") as name:
        yield Path(name)


@contextmanager
def redis_server():
    [port] = free_ports(1)
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    command += ["--databases", "256"]
    with _folder() as folder, Server(command, folder, "Ready to accept connections") as server:
        server.url = f"redis://127.0.0.1:{port}"
        yield server


@contextmanager
def postgres_server(certificate=None):
    """`certificate` is a file with its key in it, for TLS."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else program("initdb")
    # PostgreSQL refuses to run as root.
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    with _folder() as folder:
        if user:
            shutil.chown(folder, **user)
        options = ["--username=hangtime", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "data", *options], cwd=folder, check=True, stdout=subprocess.DEVNULL, **user)
        [port] = free_ports(1)
        postgres = Path(initdb).resolve().with_name("postgres")
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        if certificate:
            for name in ("server.crt", "server.key"):
                copy = Path(shutil.copy(certificate, folder / "data" / name))
                copy.chmod(0o600)
                if user:
                    shutil.chown(copy, **user)
            command.append("-l")
        ready = "ready to accept connections"
        with Server(command, folder, ready, stop_with=signal.SIGINT, **user) as server:
            server.url = f"postgres://hangtime@127.0.0.1:{port}"
            yield server


@contextmanager
def s3_server():
    ports = free_ports(8)
    names = [f"-{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    command = [
        *(program("weed"), "server", "-s3", "-dir=.", "-s3.config=s3.json", "-s3.port.iceberg=0"),
        *("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1", "-master.telemetry=false"),
        *("-master.volumeSizeLimitMB=100", "-volume.max=500", "-volume.minFreeSpace=10MiB"),
        *(f"{name}={port}" for name, port in zip(names, ports, strict=True)),
    ]
    keys = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
    identity = {"name": "tests", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
    with _folder() as folder:
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        with Server(command, folder, "Start Seaweed S3 API Server") as server:
            server.url = f"http://127.0.0.1:{ports[0]}"
            yield server


def new_database(server_url):
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{server_url}/{name}"}


def new_bucket(server_url):
    name = f"site-{uuid.uuid4().hex}"
    client = boto3.Session(ACCESS_KEY, SECRET_KEY, region_name="us-east-1").client(
        "s3", endpoint_url=server_url, config=Config(defaults_mode="standard")
    )

    def takes_files():
        try:
            if not any(bucket["Name"] == name for bucket in client.list_buckets()["Buckets"]):
                client.create_bucket(Bucket=name)
            client.put_object(Bucket=name, Key="trial", Body=b"trial")
            return client.delete_object(Bucket=name, Key="trial")
        except (BotoCoreError, ClientError):
            return False

    wait_until(takes_files)
    return {
        "HANGTIME_S3_ENDPOINT": server_url,
        "HANGTIME_S3_BUCKET": name,
        "HANGTIME_S3_ACCESS_KEY": ACCESS_KEY,
        "HANGTIME_S3_SECRET_KEY": SECRET_KEY,
    }


@pytest.fixture
def redis():
    with redis_server() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def s3():
    with s3_server() as server:
        yield server


@pytest.fixture
def services(postgres, redis, s3):
    """The environment of a site that keeps nothing on its own disk."""
    return {"REDIS_URL": f"{redis.url}/0", **new_database(postgres.url), **new_bucket(s3.url)}
