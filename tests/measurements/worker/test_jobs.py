"""The database owns a job's state, whatever the queue and the decoder do."""

import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from measurements.models import Job
from measurements.services import jobs, marking, outcomes, runs
from measurements.services.job_messages import Outcome, RefusalMessage
from measurements.worker import watchdog
from measurements.worker.perform import perform, stopping
from tests.support.runs import upload, work

pytestmark = pytest.mark.django_db

REFUSED = Outcome(refused=RefusalMessage("unreadable", "Not a video."))
LONG_AGO = timedelta(minutes=2)


@pytest.fixture
def run(contributor):
    return upload(contributor)


@pytest.fixture
def job(run):
    return run.jobs.get()


@pytest.fixture
def child(monkeypatch):
    """Stand a short program in for the process that decodes."""

    def replace(program):
        monkeypatch.setattr(watchdog, "COMMAND", [sys.executable, "-c", f"import os, time\n{program}"])

    return replace


def test_a_message_delivered_twice_is_worked_on_once(job):
    assert jobs.claim(job.pk).attempts == 1
    assert jobs.claim(job.pk) is None


def test_a_silent_workers_job_is_taken_back_and_its_late_answer_ignored(run, job):
    first = jobs.claim(job.pk)
    jobs.sweep()
    assert jobs.beat(first, 0.5)

    Job.objects.update(heartbeat_at=timezone.now() - LONG_AGO)
    jobs.sweep()
    second = jobs.claim(job.pk)
    assert second.attempts == 2
    assert not jobs.beat(first, 0.6)
    outcomes.record(first, REFUSED)
    run.refresh_from_db()
    assert run.state == "probing"

    outcomes.record(second, REFUSED)
    run.refresh_from_db()
    assert (run.state, run.message) == ("refused", "Not a video.")


def test_a_lost_message_is_sent_again_but_a_fresh_one_is_not(job):
    sent = timezone.now()
    Job.objects.update(sent_at=sent)
    jobs.sweep()
    assert Job.objects.get().sent_at == sent

    Job.objects.update(sent_at=sent - LONG_AGO)
    jobs.sweep()
    assert Job.objects.get().sent_at > sent


def test_only_the_front_of_a_backlog_is_sent_again(job, contributor, monkeypatch):
    monkeypatch.setattr(jobs, "RESEND_FRONT", 1)
    upload(contributor)
    jobs.sweep()
    assert list(Job.objects.exclude(sent_at=None)) == [job]


def test_an_outage_of_the_storage_is_given_time_to_pass(run, job):
    Job.objects.update(created_at=timezone.now() - LONG_AGO)
    assert (jobs.neglected("quick"), jobs.neglected("analysis")) == (job, None)
    run.video.storage.delete(run.video.name)
    perform(job.pk)
    job.refresh_from_db()
    jobs.sweep()
    assert (job.state, job.sent_at) == ("queued", Job.objects.get().sent_at)
    assert jobs.neglected("quick") is None


def test_what_a_child_prints_is_logged_with_its_run(run, job, child, caplog):
    child("raise ValueError('a slip')")
    perform(job.pk)
    assert [record.run for record in caplog.records if "ValueError: a slip" in record.message] == [run.pk]


def test_a_broken_queue_costs_no_upload(contributor, monkeypatch, django_capture_on_commit_callbacks):
    def refuse(*args, **options):
        raise ConnectionError

    monkeypatch.setattr("hangtime.celery.app.send_task", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        job = upload(contributor).jobs.get()
    assert (job.state, job.sent_at) == ("queued", None)


def test_a_change_to_the_run_discards_the_answer_under_way(run, job):
    old = jobs.claim(job.pk)
    marking.state_capture_rate(run=run, capture_fps=240)
    outcomes.record(old, REFUSED)
    run.refresh_from_db()
    assert run.state == "probing"
    assert [job.state for job in run.jobs.order_by("pk")] == ["cancelled", "queued"]


def test_deleting_a_run_under_way_removes_its_video(run, job, django_capture_on_commit_callbacks):
    held, video = jobs.claim(job.pk), run.video
    with django_capture_on_commit_callbacks(execute=True):
        runs.delete_run(run=run)
    outcomes.record(held, REFUSED)
    assert not video.storage.exists(video.name)
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("import resource; resource.setrlimit(4, (0, 0)); os.kill(os.getpid(), 11)", "decoder crashed"),
        ("os.kill(os.getpid(), 9)", "lack of memory"),
        ("raise ValueError", "a fault in Hangtime itself"),
        ("print('rubbish', flush=True)", "a fault in Hangtime itself"),
    ],
)
def test_a_child_that_dies_fails_its_run_after_three_tries(run, child, program, words):
    child(program)
    assert work(run).state == "failed"
    assert words in run.message
    assert run.jobs.get().attempts == 3


@pytest.mark.parametrize(
    "breakage",
    [
        "container.LENIENT_TAGS['no_such_argument'] = 1",
        "container.DEMUXER_GUARDS['format_whitelist'] = 'renamed'",
    ],
)
def test_a_fault_in_the_reader_is_not_blamed_on_the_file(run, child, client, contributor, breakage):
    child(
        f"from measurements.engine.video import container; {breakage}\n"
        f"import runpy; runpy.run_module({watchdog.COMMAND[-1]!r}, run_name='__main__')"
    )
    assert (work(run).state, run.refusal_cause) == ("failed", "")
    assert run.video.storage.exists(run.video.name)
    client.force_login(contributor)
    page = client.get(run.get_absolute_url()).text
    assert "a fault in Hangtime itself, and not in your file" in page and "Your upload is kept" in page
    assert "camera" not in run.message


def test_a_child_that_hangs_is_stopped(run, child, settings):
    settings.STALL_SECONDS = 0.5
    child("time.sleep(600)")
    assert work(run).state == "failed"
    assert "no progress for 0.5 seconds" in run.message


def test_a_failed_run_can_be_tried_again_from_its_page(run, child, client, contributor, monkeypatch):
    child("os.kill(os.getpid(), 9)")
    work(run)
    monkeypatch.undo()
    client.force_login(contributor)
    assert "Try again" in client.get(run.get_absolute_url()).text
    client.post(f"/runs/{run.pk}/retry/")
    assert work(run).refusal_cause == "unreadable"


def test_a_worker_that_is_stopping_hands_its_job_back_for_nothing(job, child, monkeypatch):
    child("time.sleep(600)")
    answers = iter([False, True])
    monkeypatch.setattr(stopping, "is_set", lambda: next(answers))
    perform(job.pk)
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("queued", 0)


def test_a_video_that_the_site_lost_is_not_blamed_on_the_contributor(run):
    run.video.storage.delete(run.video.name)
    assert (work(run).state, run.refusal_cause) == ("failed", "")
    assert "the site's storage" in run.message
