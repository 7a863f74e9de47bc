"""Uploads to a real site on the embedded database and queue, whose processes are killed."""

import hashlib
import os
import signal
import socket
from base64 import b64encode
from urllib.parse import urlsplit

import msgspec

from tests.clips import clip
from tests.support.site import Visitor, wait_until

TUS = {"Tus-Resumable": "1.0.0"}
PIECES = TUS | {"Content-Type": "application/offset+octet-stream"}


def begin(editor, length, setup):
    fields = {"game": b"Leap", "platform": b"Console", "agree_to_licence": b"true"}
    fields["setup"] = msgspec.json.encode(setup)
    metadata = ",".join(f"{name} {b64encode(value).decode()}" for name, value in fields.items())
    upload = editor.api(
        "uploads/", "POST", headers=TUS | {"Upload-Length": str(length), "Upload-Metadata": metadata}
    )
    return f"uploads/{upload['id']}/"


def kill(site, words):
    pids = [pid for pid, command in site.descendants().items() if words in command]
    assert pids
    for pid in pids:
        os.kill(pid, signal.SIGKILL)


def test_the_web_server_is_killed_in_mid_upload_and_the_worker_in_mid_analysis(new_site):
    site = new_site(HANGTIME_RECOVERY_SECONDS="6").start()
    editor = site.first_editor()
    video, filmed = clip(trials=2)
    padding = 4 << 20  # an empty MP4 box, to make the file several pieces long
    content = video.read_bytes() + padding.to_bytes(4) + b"free" + bytes(padding - 8)
    upload = begin(editor, len(content), filmed.setup)

    address = urlsplit(site.url)
    headers = PIECES | {"Host": address.netloc, "Authorization": f"Bearer {editor.token}"}
    headers |= {"Upload-Offset": 0, "Content-Length": len(content)}
    head = f"PATCH /api/v1/{upload} HTTP/1.1\r\n" + "".join(f"{k}: {v}\r\n" for k, v in headers.items())
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall(f"{head}\r\n".encode() + content[: len(content) * 2 // 3])
        wait_until(lambda: editor.api(upload)["offset"])
        kill(site, "gunicorn")

    offset = int(editor.ask(upload, "HEAD", TUS).headers["Upload-Offset"])
    assert 0 < offset < len(content)
    assert editor.api("runs/")["results"] == []
    assert editor.ask(upload, "PATCH", PIECES | {"Upload-Offset": str(offset)}, data=content[offset:]).ok
    [run] = editor.api("runs/")["results"]

    def analysing():
        job = editor.api(f"runs/{run['id']}/")["job"]
        return (job["kind"], job["state"]) == ("measure", "running")

    wait_until(analysing, lambda: site.output)
    kill(site, "--queue=analysis")
    run = editor.finished(run, patience=120)
    assert (run["state"], len(run["result"]["trials"])) == ("measured", 2)
    assert run["sha256"] == hashlib.sha256(content).hexdigest()
    assert "The worker stopped answering" in site.output
    assert len(editor.api("runs/")["results"]) == 1
    assert not list((site.data / "uploads").iterdir())


def test_an_abandoned_upload_expires(new_site):
    site = new_site(HANGTIME_UPLOAD_EXPIRY_HOURS="0.002").start()
    editor = site.first_editor()
    upload = begin(editor, 1000, clip(trials=2)[1].setup)
    assert editor.ask(upload, "PATCH", PIECES | {"Upload-Offset": "0"}, data=bytes(10)).ok
    assert len(list((site.data / "uploads").iterdir())) == 1

    wait_until(lambda: editor.ask(upload).status_code == 404, lambda: site.output)
    assert not list((site.data / "uploads").iterdir())
    assert Visitor(site).get("/readyz").ok
