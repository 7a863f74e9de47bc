"""`hangtime start`, with nothing stood in for."""

import os
import re
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.clips import clip
from tests.support.site import Visitor, wait_until


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_from_upload_to_the_api_on_redis_postgresql_and_s3(new_site, services):
    site = new_site(**services).start()
    assert "(PostgreSQL, Redis)" in site.output
    editor, reader = site.first_editor(), Visitor(site)
    video, filmed = clip()
    run = editor.finished(editor.upload(video, filmed.setup))
    assert run["state"] == "measured", run["message"]
    assert reader.api("configurations/")["results"] == []

    # Several editors pressing the button together make one publication.
    proof = f"/review/{run['configuration']}/?run={run['id']}"
    fields = editor.hidden_fields(proof) | {"own_runs": "on"}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: editor.session.post(site.url + proof, fields), range(4)))
    assert [reply.status_code for reply in replies] == [200] * 4

    [publication] = reader.api("publications/")["results"]
    figures = publication["variants"][0]["figures"]
    assert {name: (f["status"], f["min"], f["max"]) for name, f in figures.items()} == {
        name: ("exact", frames, frames) for name, frames in filmed.figures.items()
    }
    assert site.stop() == 0
    assert not list(site.data.glob("*.sqlite3"))
    assert not (site.data / "files").exists()


def test_an_analysis_outlives_a_killed_decoder_and_a_stopped_site(new_site):
    site = new_site()
    site.data = site.folder / "odd; data?a=%41 #é"
    site.environment["HANGTIME_DATA"] = str(site.data)
    site.start()
    assert site.url.startswith("http://127.0.0.1:")
    editor = site.first_editor()
    video, filmed = clip()
    run = editor.upload(video, filmed.setup)

    def frozen_child(attempt):
        """Held still, so that it cannot finish before the fault."""

        def find():
            job = editor.api(f"runs/{run['id']}/")["job"]
            if (job["kind"], job["state"], job["attempts"]) == ("measure", "running", attempt):
                return [pid for pid, command in site.descendants().items() if "worker.child" in command]
            return None

        [child] = wait_until(find, lambda: site.output)
        os.kill(child, signal.SIGSTOP)
        return child

    os.kill(frozen_child(1), signal.SIGKILL)
    frozen_child(2)
    processes = site.descendants()
    assert site.stop(signal.SIGINT) == 0
    wait_until(lambda: not any(map(is_running, processes)), lambda: str(processes))
    assert site.output.endswith("Hangtime has stopped.\n")
    assert "Traceback" not in site.output
    assert {path.name for path in site.folder.iterdir()} == {site.data.name, "output.txt"}
    with closing(sqlite3.connect(site.data / "queue.sqlite3")) as queue:
        assert queue.execute("SELECT 1 FROM kombu_message WHERE NOT visible").fetchall()

    site.start()
    assert "first-editor" not in site.output
    assert len(editor.finished(run)["result"]["trials"]) == 10


def test_a_port_in_use_is_named(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = new_site().command("start", "--port", str(port))
    assert done.returncode == 1
    assert re.fullmatch(f"CommandError: Port {port} is in use.*--port.\n", done.stderr)


@pytest.mark.parametrize(
    ("variable", "url", "words"),
    [
        ("REDIS_URL", "redis://127.0.0.1:{port}/0", "Cannot use Redis at REDIS_URL"),
        ("DATABASE_URL", "postgres://ada:secret@127.0.0.1:{port}/db", "Cannot use the database"),
        ("REDIS_URL", "127.0.0.1:{port}", "REDIS_URL must look like"),
        ("DATABASE_URL", "127.0.0.1:{port}", "DATABASE_URL must look like"),
        ("HANGTIME_DATA", f"{__file__}/data", "Set HANGTIME_DATA to a folder"),
    ],
)
def test_a_setting_that_cannot_work_is_named(new_site, variable, url, words):
    with socket.socket() as deaf:  # holds a port and answers nothing on it
        deaf.bind(("127.0.0.1", 0))
        site = new_site(**{variable: url.format(port=deaf.getsockname()[1])})
        done = site.command("start", "--port", "0")
    assert done.returncode == 1
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert "secret" not in done.stderr
