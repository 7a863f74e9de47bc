"""The command lines of the site's processes."""

from hangtime.launch.supervisor import Service
from measurements.services.jobs import QUEUES


def gunicorn(listener: int, *, processes: int = 2) -> list[str]:
    return [
        "gunicorn",
        "hangtime.wsgi",
        f"--bind=fd://{listener}",
        # With threads, an upload may take hours without being mistaken for a stuck process.
        "--worker-class=gthread",
        f"--workers={processes}",
        "--threads=24",  # each slow upload holds one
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
