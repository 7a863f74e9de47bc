"""/healthz and /readyz. Middleware, because probes come by plain HTTP and not to the site's name."""

import logging
import shutil
from collections.abc import Callable

from celery import current_app
from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from hangtime.operations.outages import Handler

logger = logging.getLogger(__name__)

MIN_FREE_BYTES = 10**6


def answer_probes(get_response: Handler) -> Handler:
    def answer(request: HttpRequest) -> HttpResponseBase:
        if request.path not in ("/healthz", "/readyz"):
            return get_response(request)
        checks = readiness() if request.path == "/readyz" else {}
        ready = all(checks.values())
        body = {"status": "ok" if ready else "unavailable", **({"checks": checks} if checks else {})}
        return JsonResponse(body, status=200 if ready else 503, headers={"Cache-Control": "no-store"})

    return answer


def readiness() -> dict[str, bool]:
    checks = {"database": check_database, "queue": check_queue, "storage": check_storage, "disk": _check_disk}
    return {name: _passes(name, check) for name, check in checks.items()}


def check_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise OperationalError(
            "it is empty or not up to date. Check the settings, or run `hangtime prepare`."
        )


def check_queue() -> None:
    with current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)


def check_storage() -> None:
    if not isinstance(default_storage, FileSystemStorage):
        default_storage.listdir("readiness")  # unlike asking for one file, this fails without the bucket


def _check_disk() -> None:
    if shutil.disk_usage(settings.DATA_FOLDER).free < MIN_FREE_BYTES:
        raise OSError(f"{settings.DATA_FOLDER} is full.")


def _passes(name: str, check: Callable[[], None]) -> bool:
    try:
        check()
    except Exception as error:  # the reason may name hosts, so it goes to the log alone
        logger.warning("Not ready (%s): %s", name, error)
        return False
    return True
