"""The real web server, and clients that stall, trickle, or do not say how much they will send."""

import contextlib
import hashlib
import random
import resource
import socket
import time
from base64 import b64encode
from urllib.parse import urlsplit

import pytest
from django.db import connection as database

from hangtime.body_limits import SMALL
from hangtime.server.client import Client
from hangtime.server.turns import turn
from hangtime.server.worker import THREADS
from tests.hangtime.operations.test_interrupted_uploads import PIECES, TUS
from tests.support.cluster import Cluster
from tests.support.site import PATIENCE, Site, Visitor, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("slow clients")]

CLIENT_SECONDS = 5


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    """Of a site as `start` runs it, but which never tires of a client."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    site = Site(tmp_path_factory.mktemp("patient"), {"HANGTIME_CLIENT_SECONDS": "3600"}).start()
    try:
        yield site.first_editor()
    finally:
        site.stop()
    assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def hasty(editor, tmp_path_factory):
    """The same editor, at a second web server on the same data that soon gives up."""
    folder = tmp_path_factory.mktemp("hasty")
    (folder / "web").symlink_to(editor.site.data)
    with Cluster(folder, {"HANGTIME_CLIENT_SECONDS": str(CLIENT_SECONDS)}) as site:
        site.commands["web"] += ["--processes", "1"]
        site.run("web")
        visitor = Visitor(site)
        visitor.token = editor.token
        yield visitor
    assert "Traceback" not in site.output


@pytest.fixture
def connect():
    with contextlib.ExitStack() as sockets:

        def opened(visitor, sent=b""):
            address = urlsplit(visitor.site.url)
            connection = socket.create_connection((address.hostname, address.port), PATIENCE)
            sockets.enter_context(connection).sendall(sent)
            return connection

        yield opened


def header(method, path, **fields):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", *(f"{k}: {v}" for k, v in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def begin(editor, length):
    fields = {"game": "Leap", "platform": "Console", "agree_to_licence": "true", "protocol": "jump"}
    metadata = ",".join(
        f"{k} {b64encode(v.encode()).decode()}" for k, v in (fields | {"game_fps": "60"}).items()
    )
    headers = TUS | {"Upload-Length": str(length), "Upload-Metadata": metadata}
    return f"uploads/{editor.api('uploads/', 'POST', headers=headers)['id']}/"


def patch_header(editor, upload, length):
    fields = PIECES | {
        "Authorization": f"Bearer {editor.token}",
        "Upload-Offset": 0,
        "Content-Length": length,
    }
    return header("PATCH", f"/api/v1/{upload}", **fields)


def stalls(editor):
    """Silence, half a header, half a form and half an upload."""
    form = {"Content-Length": 1000, "Content-Type": "application/x-www-form-urlencoded"}
    return [
        b"",
        b"GET / HTTP/1.1\r\nHost: loc",
        header("POST", "/accounts/login/", Cookie=f"csrftoken={'a' * 32}", **form) + b"login=",
        patch_header(editor, begin(editor, 1000), 1000),
    ]


def is_waited_for(connection):
    connection.setblocking(False)
    try:
        connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return True
    except ConnectionError:
        pass
    return False


def answer(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def test_pages_answer_while_500_clients_stall(editor, connect):
    stalled = [connect(editor, sent) for sent in stalls(editor) * 125]
    assert Visitor(editor.site).get("/").ok
    assert editor.api("runs/")
    assert all(map(is_waited_for, stalled))


def test_with_no_room_left_a_stalled_client_makes_way(editor, connect):
    stalled = [connect(editor, b"GET") for _ in range(2 * THREADS + 1)]
    wait_until(lambda: not all(map(is_waited_for, stalled)))
    assert Visitor(editor.site).get("/").ok


def test_stalled_clients_are_dropped_and_a_slow_upload_is_not(hasty, connect):
    stalled = [connect(hasty, sent) for sent in stalls(hasty) * 125]
    content = random.Random(1).randbytes(80_000)
    slow, cut = begin(hasty, len(content)), begin(hasty, 1000)
    stalled.append(connect(hasty, patch_header(hasty, cut, 1000) + bytes(10)))
    phone = connect(hasty, patch_header(hasty, slow, len(content)) + content[:10_000])
    dripping = connect(hasty, b"GET / HTTP/1.1\r\nX: ")
    for start in range(10_000, len(content), 1000):  # for longer than the server's patience
        time.sleep(CLIENT_SECONDS / 50)
        phone.sendall(content[start : start + 1000])
        with contextlib.suppress(ConnectionError):
            dripping.sendall(b"x" * 100)
    assert answer(phone).startswith(b"HTTP/1.1 204")
    assert hasty.api(f"runs/{hasty.api(slow)['run']}/")["sha256"] == hashlib.sha256(content).hexdigest()
    wait_until(lambda: not any(map(is_waited_for, [*stalled, dripping])))
    assert hasty.api(cut)["offset"] == 10
    assert b"stopped before its end" in stalled[2].recv(10_000)


def test_a_strangers_large_form_gets_its_answer_and_is_never_stored(editor, connect):
    size = 50 << 20
    fields = {"Content-Type": "multipart/form-data; boundary=b", "Cookie": f"csrftoken={'a' * 32}"}
    part = b'--b\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\n' + bytes(size)
    for path, status in (("/accounts/login/", b"413"), ("/upload/", b"403")):
        # Half of it, so that a server that was storing it would still have the file.
        connection = connect(editor, header("POST", path, **fields, **{"Content-Length": 2 * size}) + part)
        assert not list((editor.site.data / "incoming").glob("*upload*"))
        assert answer(connection).split()[1] == status


def test_a_chunked_body_is_read_up_to_the_limit(editor):
    def post(*pieces, kind="application/json", path="review/issues/"):
        return editor.ask(path, "POST", {"Content-Type": kind}, data=iter(pieces))

    assert "Expected a dictionary" in post(b"[1,", b"2]").text
    assert post(b" " * SMALL.size, b"1").status_code == 413
    assert post(b"--b--", kind="multipart/form-data; boundary=b", path="runs/").status_code == 411


def test_a_chunked_patch_is_taken_unless_it_runs_over(editor):
    content = random.Random(2).randbytes(300_000)
    upload = begin(editor, len(content))

    def send(*pieces):
        """As tus-java-client does."""
        offset = editor.api(upload)["offset"]
        headers = PIECES | {"Upload-Offset": str(offset), "X-HTTP-Method-Override": "PATCH"}
        return editor.ask(upload, "POST", headers, data=iter(pieces))

    assert send(content[:100], content[100:290_000]).headers["Upload-Offset"] == "290000"
    assert send(content[290_000:], b"x").status_code == 413
    assert editor.api(upload)["run"] is None
    assert send(content[290_000:]).status_code == 204
    assert editor.api(f"runs/{editor.api(upload)['run']}/")["sha256"] == hashlib.sha256(content).hexdigest()


def test_a_second_start_on_the_same_data_is_refused(editor):
    second = editor.site.command("start", "--port", "0")
    assert second.returncode == 1
    assert f"already running on {editor.site.data}" in second.stderr
    assert editor.site.url in second.stderr
    assert Visitor(editor.site).get("/readyz").ok


@pytest.mark.django_db(transaction=True)
def test_a_client_that_stops_reading_holds_no_database_connection_and_is_dropped():
    ours, theirs = socket.socketpair()
    with ours, theirs, turn(), pytest.raises(BrokenPipeError):
        database.ensure_connection()
        Client(ours, patience=0.01).sendall(bytes(20 << 20))
    assert database.connection is None
