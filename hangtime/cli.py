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


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE:
        sys.exit(importlib.import_module(STANDALONE[sys.argv[1]]).main(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hangtime.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["hangtime", *sys.argv[1:]])
