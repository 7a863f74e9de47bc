"""Find what would stop the site, and say so in words, before any process starts."""

import errno
import ipaddress
import socket

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from hangtime.celery import app
from hangtime.operations.full_disk import comes_of_a_full_disk
from hangtime.operations.health import check_storage
from measurements.services.jobs import QUEUES

BACKLOG = 2048  # with the usual 128, a burst of connections makes the next visitor wait a second


def listen(host: str, port: int) -> socket.socket:
    """The web server inherits this socket, so the port cannot be taken between the check and its start."""
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Ports run from 1 to 65535, and 0 picks a free one.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        causes = {
            errno.EADDRINUSE: f"Port {port} is in use. Stop what is using it, or choose another with --port.",
            errno.EACCES: f"You may not listen on port {port}. Choose one above 1023 with --port.",
        }
        otherwise = f"Cannot listen on {host}: it is not an address of this machine. Try --host 127.0.0.1."
        raise CommandError(causes.get(getattr(error, "errno", 0), otherwise)) from error


def local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def hosts_to_answer(host: str, listener: socket.socket) -> str:
    """Names by which the site may be asked for, where the operator has not listed them."""
    bound = listener.getsockname()[0]
    if ipaddress.ip_address(bound).is_unspecified:
        return "" if settings.SITE_URL else "*"
    return ",".join(f"[{name}]" if ":" in name else name for name in (host, bound))


def migrate() -> None:
    try:
        connection.ensure_connection()
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        where = settings.DATABASES["default"]["NAME"] if connection.vendor == "sqlite" else "at DATABASE_URL"
        raise CommandError(f"Cannot use the database {where}: {_reason(error)}") from error


def declare_queue() -> None:
    """Processes that all found the embedded broker empty would race to make its tables."""
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            for queue in QUEUES:
                app.amqp.queues[queue].bind(broker.default_channel).declare()
    except Exception as error:  # each broker has its own errors
        where = f"the queue in {settings.DATA_FOLDER}" if settings.QUEUE_FILE else "Redis at REDIS_URL"
        raise CommandError(f"Cannot use {where}: {_reason(error)}") from error


def reach_storage() -> None:
    try:
        check_storage()
    except OSError as error:
        raise CommandError(
            f"Cannot use HANGTIME_S3_BUCKET at HANGTIME_S3_ENDPOINT. {error.strerror}."
        ) from error


def _reason(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return f"{error} For your own authority, end the address with ?ssl_ca_certs=/path/to/ca.pem."
    return "its disk is full." if comes_of_a_full_disk(error) else str(error).strip()
