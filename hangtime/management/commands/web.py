import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from hangtime.launch import preflight
from hangtime.launch.services import gunicorn


class Command(BaseCommand):
    help = "Run the web server alone. `start` already includes one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000")
        parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1, this machine only")
        parser.add_argument("--processes", type=int, default=2, help="default 2")

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if processes < 1:
            raise CommandError("--processes must be 1 or more.")
        listener = preflight.listen(host, port)
        listener.set_inheritable(True)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        command = [sys.executable, "-P", "-m", *gunicorn(listener.fileno(), processes=processes)]
        os.execv(sys.executable, command)
