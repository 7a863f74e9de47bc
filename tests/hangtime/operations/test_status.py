from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from hangtime.operations.chores import clear_old_records
from hangtime.operations.models import Process
from measurements.models import Job
from measurements.services import jobs
from tests.support.runs import upload

pytestmark = pytest.mark.django_db


def worker(name, ago=timedelta(0), **fields):
    return Process.objects.create(name=name, role="quick", slots=4, seen_at=timezone.now() - ago, **fields)


def test_probes_answer_whatever_host_they_name(client):
    assert client.get("/healthz", headers={"Host": "web:8000"}).json() == {"status": "ok"}
    checks = client.get("/readyz", headers={"Host": "web:8000"}).json()["checks"]
    assert checks == {"database": True, "queue": True, "storage": True, "disk": True}


def test_metrics_give_each_queues_depth_and_age(client, contributor, settings):
    settings.METRICS_TOKEN = "token"
    old, _, running = (upload(contributor).jobs.get() for _ in range(3))
    Job.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(hours=1))
    jobs.claim(running.pk)
    worker("alive")
    worker("dead", timedelta(minutes=5))

    text = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    found = {
        (sample.name.removeprefix("hangtime_"), *sample.labels.values()): sample.value for sample in samples
    }
    assert (found["queue_depth", "quick"], found["queue_depth", "analysis"]) == (2, 0)
    assert 3600 <= found["queue_oldest_seconds", "quick"] < 3900
    assert (found["jobs_running", "quick"], found["workers", "quick"], found["runs", "probing"]) == (1, 1, 3)
    assert found["stuck_runs",] == 1


@pytest.mark.parametrize(("token", "header"), [("token", "Bearer wrong"), ("token", ""), ("", "Bearer ")])
def test_metrics_need_the_token(client, settings, token, header):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 403


def test_long_dead_workers_are_forgotten():
    worker("yesterday's", timedelta(days=2))
    recent = worker("this morning's", timedelta(hours=2))
    clear_old_records()
    assert list(Process.objects.all()) == [recent]


@pytest.mark.django_db(transaction=True)
def test_an_administrator_sees_workers_and_stuck_runs(
    live_server, page, sign_in, administrator, contributor, check_accessibility
):
    busy, abandoned = (jobs.claim(upload(contributor).jobs.get().pk) for _ in range(2))
    Job.objects.filter(pk=abandoned.pk).update(heartbeat_at=timezone.now() - timedelta(minutes=5))
    sign_in(page, administrator)
    worker("north:1", jobs=[busy.pk])
    worker("south:1", timedelta(minutes=5))
    page.goto(f"{live_server.url}/operations/")
    assert f"Run {busy.run_id}" in page.get_by_role("row", name="north:1").inner_text()
    assert "Silent since" in page.get_by_role("row", name="south:1").inner_text()
    assert f"Run {abandoned.run_id}, Leap" in page.get_by_text("Its worker has been silent").inner_text()
    assert page.get_by_text("No worker serves the analysis queue").is_visible()
    check_accessibility(page)
