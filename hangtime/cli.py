"""The `hangtime` command."""

import importlib
import os
import sys

# These need no database, and Django's start-up would be a good part of their time.
STANDALONE = {
    "inspect": "measurements.cli.inspect",
    "measure": "measurements.cli.measure",
    "probe": "measurements.cli.probe",
    "submit": "measurements.cli.submit",
}


def refuse_the_site_on_windows() -> None:
    if sys.platform == "win32" and not STANDALONE.keys() & sys.argv[1:2]:
        sys.exit(
            "The site does not run on Windows itself. Run `wsl --install`, then this command inside WSL.\n"
            f"These work here without it: {', '.join(STANDALONE)}."
        )


def main() -> None:
    refuse_the_site_on_windows()
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE:
        sys.exit(importlib.import_module(STANDALONE[sys.argv[1]]).main(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hangtime.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["hangtime", *sys.argv[1:]])
