"""Make the checkout's own virtual environment, using the standard library alone."""

import os
import re
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
ON_WINDOWS = sys.platform == "win32"
VENV = ROOT / ".venv" / "windows" if ON_WINDOWS else ROOT / ".venv"  # WSL may share the checkout
PYTHON = VENV / "Scripts" / "python.exe" if ON_WINDOWS else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)
# Where these have no wheel, building them takes long and then fails for want of FFmpeg's headers.
NEVER_BUILT = "av,opencv-python-headless"
LOCK_SECONDS = 24 * 3600


def run_python(arguments: "list[str]", *, requirements: str) -> NoReturn:
    """Hand over to the environment's Python, installing `requirements` first if need be."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Hangtime needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = ROOT / "requirements" / f"{requirements}.txt"
    if not _is_installed(wanted):
        _install_once(wanted)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    command = [str(PYTHON), "-P", *arguments]
    if ON_WINDOWS:  # where execv returns to the shell at once, and splits arguments at their spaces
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl-C too
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _is_installed(wanted: Path) -> bool:
    installed = VENV / wanted.name
    return PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted.read_bytes()


def _install_once(wanted: Path) -> None:
    import sqlite3  # the standard library's only file lock that is the same on every system

    VENV.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(VENV / "install.lock", timeout=LOCK_SECONDS)
    try:
        lock.execute("BEGIN EXCLUSIVE")
        if not _is_installed(wanted):
            _install(wanted)
    finally:
        lock.close()


def _install(wanted: Path) -> None:
    import subprocess

    print(f"Installing Hangtime's packages in {VENV}. This takes a minute or two, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    # Standard output is kept for the command's own answer, which may be JSON.
    has_pip = PYTHON.exists() and not subprocess.run([*pip, "--version"], capture_output=True).returncode
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", VENV], stdout=sys.stderr).returncode:
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    install = [*pip, "install", "--quiet", f"--only-binary={NEVER_BUILT}", "-r", str(wanted)]
    done = subprocess.run(
        install, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    print(done.stdout, end="", file=sys.stderr)
    if done.returncode:
        sys.exit(f"\nCould not install the packages. {_advice(done.stdout)}")
    (VENV / wanted.name).write_bytes(wanted.read_bytes())


def _advice(pip_said: str) -> str:
    import platform

    if re.search(r"connection broken|Could not fetch URL|ConnectionError|timed out", pip_said):
        return "pip could not reach its package index. Check the network, then try again."
    if missing := re.search(r"No matching distribution found for ([^\s;]+)", pip_said):
        return (
            f"pip found no build of {missing[1]} for Python {platform.python_version()} on "
            f"{platform.platform()}. README.md lists the systems that have one."
        )
    return "pip's reason is above."
