"""A site whose data folder is a small disk of its own, which really fills."""

import errno
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.clips import clip
from tests.support.servers import program
from tests.support.site import Visitor, wait_until

# The mount is seen by the site's processes alone, and goes with them.
ON_A_SMALL_DISK = 'mount -t tmpfs -o size=200m tmpfs "$HANGTIME_DATA" && exec "$@"'


def fill(path):
    with path.open("ab", buffering=0) as file, pytest.raises(OSError) as full:
        for _ in range(1000):
            file.write(bytes(1 << 20))
    assert full.value.errno == errno.ENOSPC


def test_the_disk_fills_and_is_cleared(new_site):
    site = new_site(HANGTIME_RECOVERY_SECONDS="6")
    site.data.mkdir()
    apart = (program("unshare"), "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, "sh")
    if subprocess.run([*apart, "true"], env=site.environment).returncode:
        pytest.skip("This system does not let a user mount a small disk.")
    site.program = (*apart, *site.program)
    editor = site.start().first_editor()
    ballast = Path(f"/proc/{site.process.pid}/root{site.data}/ballast")
    video, filmed = clip(trials=2)
    accepted = editor.upload(video, filmed.setup)

    def analysing():
        job = editor.api(f"runs/{accepted['id']}/")["job"]
        decoders = [pid for pid, command in site.descendants().items() if "worker.child" in command]
        return (job["kind"], job["state"]) == ("measure", "running") and decoders

    [decoder] = wait_until(analysing, lambda: site.output)
    os.kill(decoder, signal.SIGSTOP)
    fill(ballast)
    os.kill(decoder, signal.SIGCONT)
    wait_until(lambda: decoder not in site.descendants())
    fill(ballast)  # again, with what the analysis gave back

    refused = editor.offer(video, filmed.setup, game="Refused")
    assert refused.status_code == 507
    assert "disk is full" in refused.json()["detail"]
    assert Visitor(site).get("/").ok
    assert Visitor(site).get("/readyz").json()["checks"]["disk"] is False
    assert editor.api(f"runs/{accepted['id']}/")["state"] == "measuring"

    ballast.unlink()
    later = editor.upload(video, filmed.setup, game="Later")
    for run in (accepted, later):
        run = editor.finished(run, patience=120)
        assert run["state"] == "measured", run["message"]
        assert len(run["result"]["trials"]) == 2
    assert len(editor.api("runs/")["results"]) == 2
    assert len(list(ballast.with_name("files").glob("captures/*"))) == 2
