"""Whatever breaks, each accepted upload ends as one result or one clear failure, with no one's help."""

import contextlib
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import Celery
from redis import Redis

from measurements.services.jobs import QUEUES, TASK
from tests.clips import clip
from tests.support.cluster import METRICS_TOKEN, Cluster
from tests.support.servers import new_bucket, new_database, redis_server
from tests.support.site import PASSWORD, Visitor, wait_until

PROMISE = 120  # seconds from the service's return
TRIALS = 2

pytestmark = pytest.mark.xdist_group("faults")  # they share one site


@pytest.fixture(scope="module")
def broker():
    with redis_server() as server:
        yield server


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory, postgres, broker, s3):
    environment = {
        "REDIS_URL": broker.url,
        "HANGTIME_RECOVERY_SECONDS": "6",
        **new_database(postgres.url),
        **new_bucket(s3.url),
    }
    with Cluster(tmp_path_factory.mktemp("cluster"), environment) as site:
        site.prepare()
        site.run("web", "quick", "analysis")
        site.editor = site.first_editor()
        yield site


@pytest.fixture
def site(shared_site):
    shared_site.run("web", "quick", "analysis")
    before = len(shared_site.output)
    yield shared_site
    print(shared_site.output[before:])
    if "second analysis" in shared_site.parts:
        shared_site.kill("second analysis")


@pytest.fixture
def upload(site, request):
    video, filmed = clip(trials=TRIALS)
    return lambda name="": site.editor.upload(video, filmed.setup, game=f"{request.node.name} {name}")


def frozen_decoder(site):
    """Held still, so that it cannot finish before the fault."""
    [decoder] = wait_until(lambda: site.decoders("analysis"), lambda: site.output)
    os.kill(decoder, signal.SIGSTOP)
    return decoder


def one_result(site, run, patience=PROMISE):
    """How many attempts it took."""
    run = site.editor.finished(run, patience)
    assert run["state"] == "measured", run["message"]
    assert len(run["result"]["trials"]) == TRIALS
    assert site.rows("SELECT count(*) FROM measurements_trial WHERE run_id = %s", run["id"]) == [(TRIALS,)]
    [(state, attempts)] = site.rows(
        "SELECT state, attempts FROM measurements_job WHERE run_id = %s AND kind = 'measure'", run["id"]
    )
    assert state == "done"
    return attempts


def metrics(site):
    url = f"{site.url}/metrics"
    return Visitor(site).session.get(url, headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text


def test_a_worker_killed_in_mid_analysis(site, upload):
    run = upload()
    frozen_decoder(site)
    site.kill("analysis")
    wait_until(lambda: "No worker serves the analysis queue." in site.editor.get("/operations/").text)
    # The worker and its job each report at their own moments, so they fall silent a little apart.
    wait_until(lambda: "hangtime_stuck_runs 1.0" in metrics(site), lambda: metrics(site))

    site.run("second analysis")
    assert one_result(site, run) == 2
    [warning] = site.logged(run=run["id"], level="warning")
    assert "The worker stopped answering" in warning["message"]


def test_a_worker_that_only_seemed_dead(site, upload):
    run = upload()
    wait_until(lambda: site.decoders("analysis"))
    site.parts["analysis"].send_signal(signal.SIGSTOP)
    try:
        site.run("second analysis")
        assert one_result(site, run) == 2
        written = site.rows("SELECT id FROM measurements_analysis WHERE run_id = %s", run["id"])
    finally:
        site.parts["analysis"].send_signal(signal.SIGCONT)
    wait_until(lambda: not site.decoders("analysis"))
    assert site.rows("SELECT id FROM measurements_analysis WHERE run_id = %s", run["id"]) == written


def test_redis_restarted(site, broker, upload):
    before = upload("before")
    decoder = frozen_decoder(site)
    broker.stop()
    try:
        during = upload("during")
        assert Visitor(site).get("/").ok
        assert Visitor(site).ask("publications/").ok
        assert Visitor(site).get("/readyz").json()["checks"]["queue"] is False
        os.kill(decoder, signal.SIGCONT)
        assert [one_result(site, run) for run in (before, during)] == [1, 1]
    finally:
        broker.start()
    assert Visitor(site).get("/readyz").ok
    with Celery(broker=broker.url, set_as_current=False) as app, Redis.from_url(broker.url) as redis:
        for queue in QUEUES:  # the workers listen again
            app.send_task(TASK, args=[0], queue=queue)
        wait_until(lambda: not any(map(redis.llen, QUEUES)), patience=PROMISE)


def test_redis_emptied(site, broker, upload):
    first = upload("first")
    decoder = frozen_decoder(site)
    waiting = upload("waiting")
    with Redis.from_url(broker.url) as redis:
        wait_until(lambda: redis.llen("analysis"))
        redis.flushall()
    os.kill(decoder, signal.SIGCONT)
    assert [one_result(site, run) for run in (first, waiting)] == [1, 1]


def test_postgresql_restarted(site, postgres, upload):
    run = upload()
    frozen_decoder(site)
    postgres.stop()
    try:
        reply = site.editor.ask(f"runs/{run['id']}/")
        assert (reply.status_code, reply.json()["status"]) == (503, 503)
        assert "cannot reach its database" in reply.json()["detail"]
        assert Visitor(site).get("/healthz").ok
        wait_until(lambda: not site.decoders("analysis"))
    finally:
        postgres.start()
    assert one_result(site, run) == 2


def test_a_task_delivered_twice(site, broker, upload):
    run = upload()
    decoder = frozen_decoder(site)
    site.run("second analysis")
    [(job,)] = site.rows("SELECT id FROM measurements_job WHERE run_id = %s AND kind = 'measure'", run["id"])

    def deliver_again():
        with Celery(broker=broker.url, set_as_current=False) as app, Redis.from_url(broker.url) as redis:
            app.send_task(TASK, args=[job], queue="analysis")
            wait_until(lambda: not redis.llen("analysis"))

    deliver_again()
    os.kill(decoder, signal.SIGCONT)
    one_result(site, run)
    deliver_again()
    assert one_result(site, run) == 1
    assert len(site.logged(job=job)) == 1


def test_a_decoder_that_crashes_every_time(site, upload):
    run = upload()

    def crash():
        for decoder in site.decoders("analysis"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(decoder, signal.SIGSEGV)
        return site.rows("SELECT 1 FROM measurements_run WHERE id = %s AND state = 'failed'", run["id"])

    wait_until(crash, patience=PROMISE)
    message = site.editor.finished(run)["message"]
    assert "The decoder crashed" in message
    assert "tried 3 times" in message
    assert "The decoder crashed" in site.editor.get("/operations/").text
    assert one_result(site, upload("next")) == 1


def test_a_long_analysis_delays_no_preview_and_no_email(site, upload):
    contributor, (video, filmed) = Visitor(site), clip(trials=TRIALS)
    account = {"username": "bo", "name": "Bo", "email": "bo@example.org"}
    contributor.submit("/accounts/signup/", **account, password1=PASSWORD, password2=PASSWORD)
    contributor.make_token()
    reviewed = contributor.finished(contributor.upload(video, filmed.setup))
    long = upload("long")
    decoder = frozen_decoder(site)
    try:
        waiting = upload("waiting")
        preview = site.editor.finished(site.editor.upload(video, game="Preview"))
        assert preview["state"] == "needs_marks"
        fields = site.editor.hidden_fields(f"/runs/{reviewed['id']}/") | {
            "reason": "The thumb hides the button."
        }
        site.editor.session.post(f"{site.url}/runs/{reviewed['id']}/reject/", fields)
        wait_until(lambda: "To: bo@example.org" in site.output)
        wait_until(lambda: 'hangtime_queue_depth{queue="analysis"} 1.0' in metrics(site))
        assert f">Run {long['id']}</a>" in site.editor.get("/operations/").text
    finally:
        os.kill(decoder, signal.SIGCONT)
    assert [one_result(site, run) for run in (long, waiting)] == [1, 1]


def test_twenty_uploads_at_once_on_two_workers(site, upload):
    site.run("second analysis")
    reader, statuses = Visitor(site), set()
    with ThreadPoolExecutor(20) as pool:
        uploads = [pool.submit(upload, str(number)) for number in range(20)]

        def all_done():
            statuses.update(reader.get(path).status_code for path in ("/", "/animation-loops/"))
            time.sleep(1)
            busy = "SELECT 1 FROM measurements_run WHERE state IN ('probing', 'measuring')"
            return all(each.done() for each in uploads) and not site.rows(busy)

        wait_until(all_done, lambda: site.output, patience=600)
    assert statuses == {200}
    assert len({each.result()["id"] for each in uploads}) == 20
    for each in uploads:
        one_result(site, each.result())
