"""A site whose data folder is a small disk of its own, which really fills."""

import contextlib
import errno
import os
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.clips import clip
from tests.hangtime.operations.test_interrupted_uploads import PIECES, begin
from tests.support.servers import Server, free_ports, program
from tests.support.site import PASSWORD, Visitor, descendants, wait_until

EMPTY_THE_LOG = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], timeout=30)
while database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
    pass
"""


class SmallDisk:
    """Mounted over a site's data folder. Only commands run with `inside` see it."""

    def __init__(self, site, holder):
        self.inside = (
            program("nsenter"),
            f"--target={holder}",
            "--user",
            "--mount",
            "--preserve-credentials",
        )
        self.folder = Path(f"/proc/{holder}/root{site.data}")
        self.site = site
        site.program = (*self.inside, *site.program)

    def fill(self):
        with (self.folder / "ballast").open("ab", buffering=0) as file, pytest.raises(OSError) as full:
            for _ in range(1000):
                file.write(bytes(1 << 20))
        assert full.value.errno == errno.ENOSPC

    def clear(self):
        (self.folder / "ballast").unlink()

    def empty_the_log(self):
        """SQLite writes over its old log, so it could otherwise go on for a while on a full disk."""
        database = self.site.data / "hangtime.sqlite3"
        subprocess.run([*self.inside, sys.executable, "-c", EMPTY_THE_LOG, database], check=True)


@pytest.fixture
def disk(new_site):
    site = new_site(HANGTIME_RECOVERY_SECONDS="6")
    site.data.mkdir()
    mount = 'mount -t tmpfs -o size=200m tmpfs "$0" && echo mounted && exec cat'
    command = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", mount, site.data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system does not let a user mount a small disk.")
        yield SmallDisk(site, holder.pid)


def says_full(response):
    return response.status_code == 507 and "disk is full" in response.text


def test_the_disk_fills_and_is_cleared(disk, tmp_path):
    site = disk.site.start()
    editor = site.first_editor()
    video, filmed = clip(trials=2)
    # A refused run leaves no job behind that could give room back.
    (tmp_path / "notes.mp4").write_text("not a video")
    idle = editor.finished(editor.upload(tmp_path / "notes.mp4", filmed.setup, game="Idle"))
    unfinished = begin(editor, video.stat().st_size, filmed.setup)
    reporting = ('workers{queue="analysis"} 1', 'workers{queue="quick"} 1', "schedulers 1")
    wait_until(lambda: all(gauge in editor.get("/metrics").text for gauge in reporting))

    disk.empty_the_log()
    disk.fill()
    for role in ("analysis", "quick", "scheduler"):
        site.wait_for_output(f"Could not report to the database as ({role})")
    assert says_full(editor.offer(video, filmed.setup, game="Refused"))
    assert says_full(
        editor.ask(unfinished, "PATCH", PIECES | {"Upload-Offset": "0"}, data=video.read_bytes())
    )
    with pytest.raises(requests.HTTPError) as signing_in:
        Visitor(site).submit("/accounts/login/", login="ada", password=PASSWORD)
    assert says_full(signing_in.value.response)
    assert Visitor(site).get("/").ok
    checks = Visitor(site).get("/readyz").json()["checks"]
    assert (checks["database"], checks["disk"]) == (True, False)
    assert editor.api(f"runs/{idle['id']}/")["state"] == idle["state"]
    disk.clear()

    # The decoder is held still, so that it cannot finish first. Its worker ends it on failing to report.
    [worker] = [pid for pid, command in site.descendants().items() if "--queue=analysis" in command]
    accepted = editor.upload(video, filmed.setup)

    def frozen_decoders():
        found = [pid for pid, command in descendants(worker).items() if "worker.child" in command]
        for pid in found:
            os.kill(pid, signal.SIGSTOP)
        return found

    wait_until(frozen_decoders, lambda: site.output)
    disk.empty_the_log()
    disk.fill()
    wait_until(lambda: not descendants(worker), lambda: site.output)
    disk.clear()
    run = editor.finished(accepted)
    assert (run["state"], len(run["result"]["trials"])) == ("measured", 2), run["message"]
    assert len(editor.api("runs/")["results"]) == 2
    assert len(list(disk.folder.glob("files/captures/*"))) == 2


def test_a_database_that_cannot_even_open_blames_the_disk(disk, tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "closed.sqlite3")) as database:
        database.execute("PRAGMA journal_mode=WAL")
    (disk.folder / "hangtime.sqlite3").write_bytes((tmp_path / "closed.sqlite3").read_bytes())
    disk.fill()
    site = disk.site
    site.environment["HANGTIME_SECRET_KEY"] = "a key that needs no room"
    assert "its disk is full" in site.command("start", "--port", "0").stderr

    [port] = free_ports(1)
    site.url, command = f"http://127.0.0.1:{port}", [*site.program, "web", f"--port={port}", "--processes=1"]
    with Server(command, tmp_path, "", stop_with=signal.SIGTERM, env=site.environment):

        def answer():
            with contextlib.suppress(requests.ConnectionError):
                return [Visitor(site).ask("games/")]

        assert says_full(*wait_until(answer))
    assert "disk I/O error" in (tmp_path / "server.log").read_text()
