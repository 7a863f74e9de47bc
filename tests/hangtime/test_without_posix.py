"""What Windows needs, as far as Linux can show it: a Python with POSIX's modules and functions taken away."""

import json
import os
import shutil
import socket
import subprocess
import sys

import msgspec
import pytest

from accounts.services.tokens import issue_token
from tests.clips import clip
from tests.support.site import ROOT

WITHOUT_POSIX = """
import os, runpy, signal, subprocess, sys
for module in "fcntl grp pty pwd readline resource syslog termios tty".split():
    sys.modules[module] = None
for name in '''fork killpg nice getuid geteuid getgid setsid getpgid pread pwrite posix_fadvise mkfifo sysconf
        sched_getaffinity getloadavg fchmod chown statvfs O_NONBLOCK O_CLOEXEC O_DIRECTORY'''.split():
    vars(os).pop(name, None)
for name in "SIGKILL SIGHUP SIGPIPE SIGALRM SIGUSR1 SIGCHLD alarm setitimer".split():
    vars(signal).pop(name, None)
sys.argv = sys.argv[1:]
runpy.run_module("hangtime", run_name="__main__")
"""
AS_WINDOWS = """
import os, runpy, signal, sqlite3, subprocess, sys
sys.platform, sys.modules["fcntl"] = "win32", None
del os.execv
sys.argv = sys.argv[1:]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def run(*command, **options):
    return subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True, **options)


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    shutil.copytree(ROOT / "bin", folder / "bin")
    (folder / "hangtime").symlink_to(ROOT / "hangtime")
    (folder / "requirements").mkdir()
    return folder


def fake_python(path, script):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.mark.django_db(transaction=True)
def test_the_four_commands_need_nothing_from_posix(tmp_path, live_server, contributor, monkeypatch):
    def hangtime(*arguments):
        done = run("-c", WITHOUT_POSIX, "hangtime", *arguments, cwd=ROOT)
        assert done.returncode == 0, done.stderr
        return done.stdout

    video, filmed = clip(trials=2)
    (setup := tmp_path / "setup.json").write_bytes(msgspec.json.encode(filmed.setup))
    assert json.loads(hangtime("probe", video, "--json"))["usable"]
    assert len(json.loads(hangtime("measure", video, "--setup", setup, "--json"))["trials"]) == 2
    hangtime("inspect", video, "--setup", setup, "--output", tmp_path / "report.html")
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("HANGTIME_TOKEN", issue_token(user=contributor, name="tests"))
    details = ("--game", "Leap", "--platform", "Console", "--agree-to-licence", "--no-wait")
    hangtime("submit", video, "--server", live_server.url, "--setup", setup, *details)
    assert contributor.runs.get().size == video.stat().st_size


def test_start_on_windows_points_to_wsl_before_installing_anything(checkout):
    done = run("-c", AS_WINDOWS, checkout / "bin" / "hangtime", "start")
    assert (done.returncode, "inside WSL" in done.stderr) == (1, True)
    assert not (checkout / ".venv").exists()


def test_the_launcher_installs_and_hands_over_in_windows_way(checkout):
    (checkout / "requirements" / "base.txt").write_text("av\n")
    python = checkout / ".venv" / "windows" / "Scripts" / "python.exe"
    fake_python(python, 'case "$2" in pip) exit 0;; esac; printf "%s|" "$@"; exit 2')
    done = run("-c", AS_WINDOWS, checkout / "bin" / "hangtime", "probe", "my clip.mp4")
    assert (done.returncode, done.stdout) == (2, "-P|-m|hangtime|probe|my clip.mp4|")
    assert (checkout / ".venv" / "windows" / "base.txt").exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_offline", [False, True])
def test_a_failed_installation_gives_pips_real_reason(checkout, tmp_path, is_offline):
    (checkout / "requirements" / "base.txt").write_text("av==999\n")
    fake_python(checkout / ".venv" / "bin" / "python", f'exec "{sys.executable}" "$@"')
    with socket.socket() as deaf:  # holds a port and answers nothing on it
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/" if is_offline else tmp_path.as_uri()
        pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "PIP_RETRIES": "1"}
        done = run(checkout / "bin" / "hangtime", "probe", env=pip)
    assert "No matching distribution found for av==999" in done.stderr
    assert ("Check the network" in done.stderr) == is_offline
    assert ("no build of av==999 for Python" in done.stderr) != is_offline
