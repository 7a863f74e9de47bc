"""The site's state in Prometheus's format. Gauges read from the database, so every web process agrees."""

import shutil
from collections.abc import Iterator, Mapping

from django.conf import settings
from django.db.models import Count
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from hangtime.operations import status
from hangtime.operations.models import Process
from hangtime.operations.presence import SCHEDULER
from measurements.models import Run


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        queues = status.queues()
        for name, meaning, field in (
            ("queue_depth", "Jobs waiting.", "waiting"),
            ("queue_oldest_seconds", "Age of the oldest waiting job.", "oldest_seconds"),
            ("jobs_running", "Jobs under way.", "running"),
            ("workers", "Workers that are reporting.", "workers"),
        ):
            yield _gauges(name, meaning, "queue", {queue.name: getattr(queue, field) for queue in queues})
        runs = dict(
            Run.objects.filter(is_private=False).order_by().values_list("state").annotate(Count("pk"))
        )
        yield _gauges("runs", "Sent runs by state.", "state", dict.fromkeys(Run.State.values, 0) | runs)
        stuck = status.stuck({queue.name for queue in queues if not queue.workers})
        schedulers = sum(process.is_alive for process in Process.objects.filter(role=SCHEDULER))
        free = shutil.disk_usage(settings.DATA_FOLDER).free
        yield GaugeMetricFamily(
            "hangtime_stuck_runs", "Runs that the status page lists as stuck.", len(stuck)
        )
        yield GaugeMetricFamily("hangtime_schedulers", "Schedulers that are reporting.", schedulers)
        yield GaugeMetricFamily("hangtime_disk_free_bytes", "Room in this web server's data folder.", free)


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(_Site())
    return generate_latest(registry)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"hangtime_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
