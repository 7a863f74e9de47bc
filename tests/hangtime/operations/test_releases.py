"""Every release's data folder and backup must still open, and say what they said."""

import gzip
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing

import pytest

from tests.clips import clip
from tests.hangtime.operations.keep_release import ENVIRONMENT, RELEASES, interface_of
from tests.hangtime.operations.replies import summary
from tests.support.servers import new_database
from tests.support.site import PASSWORD, Visitor

# By release and measurement. These are no figures: they were in "Add presses …", which readers are not shown.
ONLY_IN_ADVICE = {
    (release, measurement): strings
    for release in ("0.1.0-format-3", "0.1.0-format-4")
    for measurement, strings in (("1", ("5 frames", "1 to 5 frames")), ("6", ("4 to 6 frames",)))
}
# Their backups are in the format of those before and after them.
BETWEEN = ("0.1.0-format-3", "0.1.0-format-4", "0.1.0-charts")


def without_additions(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now.keys() & then.keys()}
    if (
        isinstance(now, list)
        and then
        and all(isinstance(each, dict) and "frame_card" in each for each in then)
    ):
        now = [loop for loop in now if loop["id"] in {each["id"] for each in then}]  # and built-in loops
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def keeping(name):
    return sorted(path.parent.name for path in RELEASES.glob(f"*/{name}"))


def opened(site, kept, kept_as):
    if kept_as == "data":
        shutil.copytree(kept / "data", site.data)
    else:
        restored = site.command("restore", kept / "backup")
        assert restored.returncode == 0, restored.stderr
    return site.start()


@pytest.mark.parametrize("version", keeping("interface.txt"))
def test_every_released_command_flag_setting_and_route_is_still_there(new_site, version):
    released = (RELEASES / version / "interface.txt").read_text().splitlines()
    assert {line.split()[0] for line in released} >= {"api", "command", "route", "setting", "table", "task"}
    assert set(released) - set(interface_of(new_site()).splitlines()) == set()


@pytest.mark.parametrize(
    ("version", "kept_as"),
    [
        pytest.param(
            version, kept_as, marks=[pytest.mark.repeat] * (kept_as == "backup" and version in BETWEEN)
        )
        for version in keeping("replies.json.gz")
        for kept_as in ("data", "backup")
    ],
)
def test_a_released_site_answers_as_it_did(request, new_site, version, kept_as):
    """The data folder migrates on SQLite, and the backup on PostgreSQL."""
    kept = RELEASES / version
    database = new_database(request.getfixturevalue("postgres").url) if kept_as == "backup" else {}
    site = opened(new_site(**ENVIRONMENT, **database), kept, kept_as)
    assert "Hashed for the first time: 0." in site.command("verify").stdout
    visitors = {"reader": Visitor(site), "editor": Visitor(site)}
    visitors["editor"].submit("/accounts/login/", login="ada", password=PASSWORD)
    for name, replies in json.loads(gzip.decompress((kept / "replies.json.gz").read_bytes())).items():
        for path, then in replies.items():
            if kept_as == "backup" and then.keys() == {"status"}:
                continue  # a page that holds no published figure is opened once, from the data folder
            now = summary(path, visitors[name].get(path))
            if "figures" in then:
                advice = ONLY_IN_ADVICE.get((version, path.split("/")[2]), ())
                then["figures"] = [figure for figure in then["figures"] if figure not in advice]
                now["figures"] = [figure for figure in now["figures"] if figure in then["figures"]]
            assert without_additions(now, then) == then, path
    if kept_as == "data":
        assert publications_in(site.data) == publications_in(kept / "data")

    editor = visitors["editor"]
    assert "Trial 1: jump" in editor.get("/runs/1/evidence/").text
    assert [editor.get(f"/runs/7/{page}").status_code for page in ("", "viewer/")] == [200, 200]  # refused
    editor.make_token()
    [waiting] = editor.api("review/runs/")["results"]
    proof = f"review/configurations/{waiting['configuration']}/"
    shown = editor.api(proof, params={"run": waiting["id"]})["shown"]
    approval = {"runs": [waiting["id"]], "shown": shown, "own_runs": True, "explanation": "As before."}
    assert editor.api(proof, "POST", json=approval)["number"] == 3


def publications_in(data):
    # Opening a database in place may leave files beside it.
    with tempfile.TemporaryDirectory() as folder:
        for file in data.glob("hangtime.sqlite3*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(f"{folder}/hangtime.sqlite3")) as database:
            return database.execute("SELECT * FROM measurements_publication ORDER BY id").fetchall()


@pytest.mark.parametrize("kept_as", ["data", "backup"])
@pytest.mark.parametrize("version", keeping("published.json"))
def test_a_released_site_opens_and_takes_new_work(new_site, version, kept_as):
    kept = RELEASES / version
    site = opened(new_site(**ENVIRONMENT), kept, kept_as)
    visitor = Visitor(site)
    for path, then in json.loads((kept / "published.json").read_text()).items():
        now = json.loads(visitor.ask(path).text.replace(site.url, ""))
        assert without_additions(now, then) == then
    assert "Hashed for the first time: 0." in site.command("verify").stdout

    visitor.submit("/accounts/login/", login="ada", password=PASSWORD)
    visitor.make_token()
    assert [visitor.get(path).status_code for path in ("/measurements/1/v1/", "/runs/1/")] == [200, 200]
    visitor.approve(visitor.api("runs/2/"))
    video, filmed = clip(trials=2)
    assert visitor.finished(visitor.upload(video, filmed.setup, game="Later"))["state"] == "measured"
