"""Make the checkout's own virtual environment, using the standard library alone."""

import fcntl
import os
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def run_python(arguments: "list[str]", *, requirements: str) -> NoReturn:
    """Replace this process with the environment's Python, installing `requirements` first if need be."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Hangtime needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = ROOT / "requirements" / f"{requirements}.txt"
    if not _is_installed(wanted):
        VENV.mkdir(exist_ok=True)
        with (VENV / "install.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_installed(wanted):
                _install(wanted)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    os.execv(PYTHON, [str(PYTHON), "-P", *arguments])


def _is_installed(wanted: Path) -> bool:
    installed = VENV / wanted.name
    return PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted.read_bytes()


def _install(wanted: Path) -> None:
    import subprocess

    print(f"Installing Hangtime's packages in {VENV}. This takes a minute or two, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    # Standard output is kept for the command's own answer, which may be JSON.
    has_pip = PYTHON.exists() and not subprocess.run([*pip, "--version"], capture_output=True).returncode
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", VENV], stdout=sys.stderr).returncode:
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    if subprocess.run([*pip, "install", "--quiet", "-r", wanted], stdout=sys.stderr).returncode:
        sys.exit("Could not install the packages. Check that pip can reach a package index, then try again.")
    (VENV / wanted.name).write_bytes(wanted.read_bytes())
