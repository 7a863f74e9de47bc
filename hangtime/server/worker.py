"""gunicorn's threaded worker. As it comes, it waits for a silent client for ever."""

import math
import resource
import threading
from typing import Any

from django.conf import settings
from gunicorn.workers.gthread import ThreadWorker

from hangtime.server.client import Client
from hangtime.server.turns import turn

MAX_CLIENTS = 512  # in one process
THREADS = MAX_CLIENTS + 64  # so that a newcomer has one while another client is dropped
OPEN_FILES = 4096


class Worker(ThreadWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._clients: set[Client] = set()
        self._clients_lock = threading.Lock()
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:  # macOS begins with 256, and systemd with 1024
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        super().init_process()

    def handle(self, conn: Any) -> Any:
        client = conn.sock = Client(conn.sock, settings.CLIENT_SECONDS)
        conn.data_ready = True  # the client's socket does the waiting
        self._admit(client)
        try:
            return super().handle(conn)
        finally:
            # Here, because gunicorn would linger in the one thread that accepts connections.
            client.linger()
            with self._clients_lock:
                self._clients.remove(client)
            client.close()

    def handle_request(self, req: Any, conn: Any) -> Any:
        conn.sock.has_sent_header = True
        with turn():
            return super().handle_request(req, conn)

    def _admit(self, client: Client) -> None:
        """With no room left, the client that is nearest to being dropped goes now."""
        with self._clients_lock:
            self._clients.add(client)
            if len(self._clients) > MAX_CLIENTS:
                slowest = min(self._clients, key=lambda other: other.deadline)
                if slowest.deadline < math.inf:
                    slowest.drop()
