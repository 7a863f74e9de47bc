"""Let Django list and run a command that needs no database."""

import importlib
import sys
from argparse import REMAINDER, ArgumentParser
from typing import Any

from django.core.management import BaseCommand


class EngineCommand(BaseCommand):
    """The command's own parser reads the arguments, so they are defined once."""

    module: str
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("args", nargs=REMAINDER)

    def print_help(self, prog_name: str, subcommand: str) -> None:
        self.handle("--help")

    def run_from_argv(self, argv: list[str]) -> None:
        self.handle(*argv[2:])

    def handle(self, *args: str, **options: Any) -> None:
        if status := importlib.import_module(self.module).main(list(args)):
            sys.exit(status)
