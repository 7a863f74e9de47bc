"""Each way of installing gives a command that works away from the checkout. Needs a package index."""

import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.clips import clip
from tests.support.site import ROOT, Site, Visitor

UV = Path(sys.executable).with_name("uv")


def run(*command):
    subprocess.run(command, check=True)


def from_a_wheel(folder, python):
    """Built from the files that the Dockerfile gets, and installed in its order."""
    source = folder / "source"
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            (source / line[1:]).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (ROOT / line[1:]).is_dir() else shutil.copy)(
                ROOT / line[1:], source / line[1:]
            )
    run(UV, "build", "--quiet", "--wheel", "--python", python, "--out-dir", folder, source)
    install = (UV, "pip", "install", "--quiet", "--python", python)
    run(*install, "-r", source / "requirements" / "base.txt")
    run(*install, "--no-deps", *folder.glob("*.whl"))
    shutil.rmtree(source)


def from_git(folder, python):
    """The last commit, with whatever versions pyproject.toml admits today."""
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("install", [from_a_wheel, from_git])
def test_the_installed_command_runs_the_site_and_measures(tmp_path, install):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    install(tmp_path, tmp_path / "venv" / "bin" / "python")
    site = Site(tmp_path, {"XDG_DATA_HOME": str(tmp_path / "share")})
    del site.environment["PYTHONPATH"], site.environment["HANGTIME_DATA"]
    site.program = (tmp_path / "venv" / "bin" / "hangtime",)
    video, filmed = clip(trials=2)
    try:
        editor = site.start().first_editor()
        measured = editor.finished(editor.upload(video, filmed.setup))
        assert len(measured["result"]["trials"]) == 2
        editor.approve(measured)
        reader = Visitor(site)
        for path in (
            f"/measurements/{measured['configuration']}/",
            "/animation-loops/bouncing-ball/",
            "/method/",
            "/embed.js",
            "/api/v1/docs/",
            "/static/css/site.css",
            "/static/admin/css/base.css",
        ):
            assert reader.get(path).status_code == 200, path
    finally:
        assert site.stop() == 0, site.output
    assert (tmp_path / "share" / "hangtime" / "hangtime.sqlite3").exists()

    (tmp_path / "setup.json").write_bytes(msgspec.json.encode(filmed.setup))
    done = site.command("measure", video, "--setup", "setup.json", "--json")
    assert len(msgspec.json.decode(done.stdout)["trials"]) == 2, done.stderr
