"""Keep a small site of this version in releases/: .venv/bin/python -m tests.hangtime.operations.keep_release

Run it just before a release. Once a version is released, its folder must never be made again.
"""

import json
import shutil
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.clips import clip
from tests.support.site import ROOT, Site, Visitor

RELEASES = Path(__file__).with_name("releases")
ENVIRONMENT = {"HANGTIME_SECRET_KEY": "for tests alone", "HANGTIME_URL": "http://localhost"}
# The viewer's frames are large, and made again when asked for.
TIDY = """
from django.contrib.sessions.models import Session
from accounts.models import ApiToken
from measurements.models import FrameBlock
from measurements.services import frames
from hangtime.operations.models import Process
frames.discard(FrameBlock.objects.all())
for model in (ApiToken, Process, Session):
    model.objects.all().delete()
"""


def keep(folder, site):
    try:
        editor = site.start().first_editor()
        video, filmed = clip(crf=30)
        editor.approve(editor.finished(editor.upload(video, filmed.setup)))
        video, filmed = clip(trials=2, crf=30)
        editor.finished(editor.upload(video, filmed.setup))
        reader = Visitor(site)
        [publication] = reader.api("publications/")["results"]
        paths = (f"publications/{publication['id']}/", f"trials/?publication={publication['id']}")
        published = {path: reader.api(path) for path in paths}
    finally:
        site.stop()
    shutil.rmtree(folder, ignore_errors=True)
    for command in (("shell", "-c", TIDY), ("verify",), ("backup", folder / "backup")):
        done = site.command(*command)
        assert done.returncode == 0, done.stderr
    (folder / "backup" / "lock").unlink()
    shutil.copytree(site.data / "files", folder / "data" / "files")
    with closing(sqlite3.connect(site.data / "hangtime.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "data" / "hangtime.sqlite3")])
    (folder / "published.json").write_text(json.dumps(published).replace(site.url, "") + "\n")


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        keep(RELEASES / version, Site(Path(scratch), ENVIRONMENT))
    print(f"Kept in {RELEASES / version}")
