import http.client
import os
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from hangtime.launch import preflight
from hangtime.launch.only_one import sole_use_of_data
from hangtime.launch.services import gunicorn, workers
from hangtime.launch.supervisor import Service, Supervisor
from hangtime.launch.welcome import how_to_sign_in


class Command(BaseCommand):
    help = "Start the whole site: the web server, the workers and the scheduler. Ctrl-C stops it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
        parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1, this machine only")
        parser.add_argument("--demo", action="store_true", help="also film, measure and publish a small game")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        try:
            with sole_use_of_data() as note_address:
                self._serve(host, port, demo, note_address)
        except KeyboardInterrupt:  # before the supervisor took over the signal
            self.stdout.write("")
        self.stdout.write("Hangtime has stopped.")

    def _serve(self, host: str, port: int, demo: bool, note_address: Callable[[str], None]) -> None:
        listener = preflight.listen(host, port)
        preflight.migrate()
        preflight.declare_queue()
        preflight.reach_storage()
        local = preflight.local_address(listener)
        address = settings.SITE_URL or local
        note_address(address)
        welcome = self._welcome(address, local)
        connection.close()

        hosts = os.environ.get("HANGTIME_ALLOWED_HOSTS") or preflight.hosts_to_answer(host, listener)
        environment = {"HANGTIME_ALLOWED_HOSTS": hosts, "HANGTIME_DATA": str(settings.DATA_FOLDER)}
        with listener, Supervisor(environment) as supervisor:
            supervisor.start(Service("web server", gunicorn(listener.fileno()), [listener.fileno()]))
            for service in (*workers(), Service("scheduler", ["hangtime", "scheduler"])):
                service.environment = {"HANGTIME_URL": address}  # for links in emails
                supervisor.start(service)
            while not (supervisor.stopping or _answers(local)):
                supervisor.restart_stopped()
            if not supervisor.stopping:
                self.stdout.write(welcome)
                self.stdout.flush()
                if demo:
                    command = ["hangtime", "demo", "--address", address]
                    supervisor.start(Service("demonstration", command, runs_once=True))
            while not supervisor.stopping:
                supervisor.restart_stopped()

    def _welcome(self, address: str, local: str) -> str:
        database = "SQLite" if connection.vendor == "sqlite" else "PostgreSQL"
        queue = "embedded queue" if settings.QUEUE_FILE else "Redis"
        listening = "" if address == local else f"Listening on {local}/\n"
        return (
            f"\nHangtime is running at {address}/\n{listening}"
            f"Data: {settings.DATA_FOLDER} ({database}, {queue})\n\n"
            f"{how_to_sign_in(address)}\n\nPress Ctrl-C to stop.\n\n"
        )


def _answers(address: str) -> bool:
    server = http.client.HTTPConnection(urlsplit(address).netloc, timeout=1)
    try:
        server.request("HEAD", "/healthz")
        server.getresponse()
    except (OSError, http.client.HTTPException):
        return False
    finally:
        server.close()
    return True
