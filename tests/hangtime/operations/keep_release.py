"""Keep a small site of this version in releases/: .venv/bin/python -m tests.hangtime.operations.keep_release

Run it just before a release. It fills the site only over HTTP, so --source may name any release's code.
"""

import argparse
import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import msgspec
from playwright.sync_api import sync_playwright

from benchmarks.rig_checks import played
from measurements.rig_check.rules import DrawnRules
from measurements.simulator.options import Camera
from measurements.simulator.recording import film_recording
from tests.clips import clip
from tests.hangtime.operations import replies
from tests.support.browser import OFFLINE
from tests.support.site import ROOT, Site, Visitor, wait_until

RELEASES = Path(__file__).with_name("releases")
ENVIRONMENT = {
    "HANGTIME_SECRET_KEY": "for tests alone",
    "HANGTIME_URL": replies.ORIGIN,
    "HANGTIME_API_ANONYMOUS_RATE": "0",
}
# The viewer's frames are large, and made again when asked for. Only one short run keeps its close-ups.
TIDY = """
from django.apps import apps
from measurements.services import frames
frames.discard(apps.get_model("measurements.FrameBlock").objects.all())
for model in apps.get_app_config("measurements").get_models():
    if model.__name__ == "RunTrace":
        model.objects.exclude(run=2).update(pictures={})
for model in ("accounts.ApiToken", "operations.Process", "sessions.Session"):
    apps.get_model(model).objects.all().delete()
"""
BACK_CATALOGUE = {
    "game": "Old Plumber",
    "platform": "Cartridge",
    "frame_rate": "60",
    "issue": "1",
    "date": "2019-03-21",
    "source": "Page 4",
    "input_to_rise": "3 4 3",
    "rise_to_apex": "14 to 16",
    "air_time": "29 x6 30 x4",
    "coyote_slow": "4 x10",
    "coyote_fast": "6 x10",
    "buffer": "5 x10",
    "buffer_changing": "discarded",
    "explanation": "The port is uneven.",
}


def interface_of(site):
    script = Path(__file__).with_name("interface.py")
    return subprocess.check_output(
        [sys.executable, "-P", script], cwd=site.folder, env=site.environment, text=True
    )


def fill(editor):
    """One of everything: each protocol, each kind of correction, and each fate of a run or a publication."""

    def post(path, **fields):
        return editor.api(path, "POST", json=fields)

    def upload(video, setup=None, **details):
        details = {"game": "Leap", "platform": "Console", "agree_to_licence": True} | details
        files = {"video": video} | ({"setup": msgspec.json.encode(setup)} if setup else {})
        return editor.finished(editor.api("runs/", "POST", data=details, files=files))

    def film(script, trials=None, **details):
        video, filmed = clip(script, trials=trials, crf=30)
        return upload(video.read_bytes(), filmed.setup, stills_are_public=True, **details)

    def correct(run, **change):
        return post(f"runs/{run['id']}/corrections/", **change)

    def first(run, kind):
        return next(trial for trial in run["result"]["trials"] if trial["kind"] == kind)

    def approve(*runs, **fields):
        proof, ids = f"review/configurations/{runs[0]['configuration']}/", [run["id"] for run in runs]
        shown = editor.api(proof, params={"run": ids})["shown"]
        return post(
            proof, runs=ids, shown=shown, own_runs=True, explanation="One landing was corrected.", **fields
        )

    def by_hand(game):
        run = upload(clip(trials=2, crf=30)[0].read_bytes(), game=game, protocol="jump", game_fps=60)
        post(f"runs/{run['id']}/by-hand/")
        correct(run, action="add", frame=20)
        for event, frame in (("rise", 32), ("apex", 72), ("fall", 80), ("landing", 116)):
            correct(run, action="move", trial=1, event=event, frame=frame)
        return post(f"runs/{run['id']}/submit/")

    jump = film("jump")
    approve(jump)
    waiting = film("jump", 2)
    coyote, buffer = film("coyote"), film("buffer")
    landing = first(jump, "jump")["landing"]
    correct(jump, action="move", trial=1, event="landing", frame=landing + 4)
    correct(jump, action="move", trial=2, event="anticipation", frame=1)
    correct(jump, action="alternative", trial=1, event="landing", frame=landing + 12)
    correct(jump, action="leave_out", trial=3, reason="The camera was knocked.")
    correct(coyote, action="move", trial=first(coyote, "coyote")["number"], event="speed", frame=29)
    correct(buffer, action="move", trial=first(buffer, "buffer")["number"], event="accepted", frame=0)
    approve(coyote, buffer, note="Adds both windows.", speeds_note="It has one speed.")
    post("review/entries/", rows=[BACK_CATALOGUE, BACK_CATALOGUE | {"variant": "tap"}])
    post("review/issues/", number=2, title="Ledges")
    approve(handmade := by_hand("Handmade"))
    approve(embargoed := by_hand("Unannounced"), issue=2)
    mistake = post("review/entries/", rows=[BACK_CATALOGUE | {"game": "Mistake"}])
    assert mistake["kept"]
    last = editor.api("review/publications/")["results"][-1]
    post(f"review/publications/{last['id']}/withdraw/", notice="The wrong cartridge was filmed.")
    assert upload(b"not a video", protocol="jump", game_fps=60)["state"] == "refused"
    kept_without_video = [coyote, buffer, handmade, embargoed]
    if "motion" in editor.api(""):  # release 0.1.0 has no mixed play
        acts = ("jump", "jump", "running_jump", "jump", "creep", "coyote 3", "coyote 7", "buffer 2")
        video = clip("mixed", acts=acts, crf=30)[0]
        mixed = upload(video.read_bytes(), game="Playground", find_marks=True)
        assert mixed["result"]["play"]
        assert mixed["result"]["pool"]["motion"]
        approve(mixed)
        kept_without_video.append(mixed)
    if "is_private" in waiting:  # releases of format 3 and older have no private runs, and no catalogue
        assert film("jump", 1, game="Unreleased", is_private=True, agree_to_licence=False)["is_private"]
        correct_the_catalogue(editor)
    if "rig_check" in waiting:  # earlier releases have no checks
        named = film("jump", 3, game="Checked", rig_check=check_the_rig(editor))
        approve(named)
        kept_without_video.append(named)
    for run in kept_without_video:
        editor.ask(f"runs/{run['id']}/video/", "DELETE").raise_for_status()
    assert editor.api(f"runs/{waiting['id']}/")["state"] == "measured"


def check_the_rig(editor):
    """Through its pages, since it has no API. Returns its number, with the clip deleted."""

    def post(path, **options):
        headers = {"X-CSRFToken": editor.session.cookies["csrftoken"], "Origin": editor.site.url}
        reply = editor.session.post(editor.site.url + path, headers=headers, timeout=60, **options)
        reply.raise_for_status()
        return reply

    drawn, video = post("/check/draw/").json(), editor.site.folder / "check.mp4"
    rules = drawn["rules"]
    rules = DrawnRules(
        tuple(rules["heights"]), *map(rules.get, ("windUp", "coyote", "buffer", "bufferDelay"))
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        game, log = played(browser, rules)
    film_recording(video, game, Camera())
    page = post("/check/log/", json={"draw": drawn["draw"], "log": msgspec.to_builtins(log)}).json()["next"]
    about = {"length": video.stat().st_size, "fingerprint": "check"}
    begun = post(f"{page}clip/", data=about | {"camera": "Simulator", "display": "LCD", "controller": "Pad"})
    headers = {
        "Tus-Resumable": "1.0.0",
        "Upload-Offset": "0",
        "Content-Type": "application/offset+octet-stream",
    }
    editor.ask(begun.json()["url"].removeprefix("/api/v1/"), "PATCH", headers, data=video.read_bytes())
    wait_until(lambda: "The rig passed" in editor.get(page).text)
    post(f"{page}delete/")
    return int(page.split("/")[2])


def correct_the_catalogue(editor):
    """One game, entered under two names and on two set-ups, becomes one again."""
    row = {"game": "Old Climber", "platform": "Cartridge", "frame_rate": "60", "issue": "1"}
    rows = [row | {"buffer": "10 x10"}, row | {"game": "Old Climbr", "platform": "Cart", "coyote": "2"}]
    editor.api("review/entries/", "POST", json={"rows": rows, "counted": "by_hand"})
    games, configurations = "review/catalogue/games/", "review/catalogue/configurations/"
    right, wrong = editor.api(games, params={"search": "Old Climb"})["results"]
    editor.api(f"{games}{wrong['id']}/merge/", "POST", json={"into": right["id"]})
    editor.api(f"{games}{right['id']}/", "PATCH", json={"title": "The Climber", "year": 1985})
    first, second = editor.api(configurations, params={"game": right["id"]})["results"]
    editor.api(f"{configurations}{second['id']}/merge/", "POST", json={"into": first["id"]})


def record(site, editor):
    public = dict(replies.crawl(Visitor(site).get, replies.START))
    runs = [f"/api/v1/runs/{run['id']}/" for run in editor.api("runs/")["results"]]
    private = dict(replies.crawl(editor.get, [*replies.START_SIGNED_IN, *runs], known=public))
    return {
        visitor: {path: replies.summary(path, response) for path, response in responses.items()}
        for visitor, responses in (("reader", public), ("editor", private))
    }


def keep(folder, site):
    try:
        editor = site.start().first_editor()
        fill(editor)
        recorded = record(site, editor)
    finally:
        site.stop()
    for command in (("shell", "-c", TIDY), ("verify",), ("backup", folder / "backup")):
        done = site.command(*command)
        assert done.returncode == 0, done.stderr
    (folder / "backup" / "lock").unlink()
    shutil.copytree(site.data / "files", folder / "data" / "files")
    with closing(sqlite3.connect(site.data / "hangtime.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "data" / "hangtime.sqlite3")])
    (folder / "replies.json.gz").write_bytes(gzip.compress(json.dumps(recorded).encode(), mtime=0))
    (folder / "interface.txt").write_text(interface_of(site))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=ROOT, help="the checkout to run; default this one")
    parser.add_argument("--name", help="of the new folder; default the version")
    options = parser.parse_args()
    version = tomllib.loads((options.source / "pyproject.toml").read_text())["project"]["version"]
    if (folder := RELEASES / (options.name or version)).exists():
        parser.error(f"{folder} exists, and what a release stored must never be made again.")
    with tempfile.TemporaryDirectory() as scratch:
        keep(folder, Site(Path(scratch), ENVIRONMENT | {"PYTHONPATH": str(options.source.resolve())}))
    print(f"Kept in {folder}")


if __name__ == "__main__":
    main()
