"""The command lines of the site's processes."""

from hangtime.launch.supervisor import Service
from hangtime.server.worker import THREADS
from measurements.services.jobs import QUEUES


def gunicorn(listener: int, *, processes: int = 2) -> list[str]:
    return [
        "gunicorn",
        "hangtime.wsgi",
        f"--bind=fd://{listener}",
        # With threads, an upload may take hours without being mistaken for a stuck process.
        "--worker-class=hangtime.server.worker.Worker",
        f"--workers={processes}",
        f"--threads={THREADS}",
        f"--worker-connections={THREADS}",
        "--no-sendfile",  # it would go round the limits on a client that stops reading
        "--keep-alive=0",  # a request sent just as an idle connection is dropped would be lost
        "--preload",
        "--graceful-timeout=5",
        "--no-control-socket",
        "--log-level=warning",
        "--forwarded-allow-ips=",  # HANGTIME_PROXIES alone decides whether to believe a proxy's headers
    ]


def workers(*options: str) -> list[Service]:
    """One for each queue, since a worker on both would fill every slot with analyses."""
    return [
        Service(f"{queue} worker", ["hangtime", "worker", f"--queue={queue}", *options]) for queue in QUEUES
    ]
