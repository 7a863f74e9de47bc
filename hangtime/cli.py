"""The `hangtime` command."""

import importlib
import os
import sys

# These need no database, and Django's start-up would be a good part of their time.
ENGINE_COMMANDS = {
    "measure": "measurements.engine.commands.measure",
    "probe": "measurements.engine.commands.probe",
}


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in ENGINE_COMMANDS:
        sys.exit(importlib.import_module(ENGINE_COMMANDS[sys.argv[1]]).main(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hangtime.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["hangtime", *sys.argv[1:]])
