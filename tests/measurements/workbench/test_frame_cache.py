"""The viewer's frames take bounded room, and a lost picture is drawn again."""

import pytest
from django.core.files.storage import default_storage

from measurements.models import FrameBlock
from measurements.services import frames, jobs, outcomes, runs
from measurements.services.job_messages import Outcome
from tests.support.runs import drawn, jumps, measured

pytestmark = pytest.mark.django_db


def stored():
    return set(default_storage.listdir("frames")[1])


def test_the_frames_asked_for_longest_ago_make_room(
    contributor, settings, django_capture_on_commit_callbacks
):
    old, new = (measured(contributor, jumps(1)) for _ in range(2))
    drawn(old, range(800, 824))
    settings.FRAME_CACHE_BYTES = sum(block.pictures.size for block in FrameBlock.objects.all())
    FrameBlock.objects.update(requested_at="2020-01-01T00:00Z")
    before = stored()
    with django_capture_on_commit_callbacks(execute=True):
        drawn(new, range(800, 816))
    assert (old.frame_blocks.count(), new.frame_blocks.count(), len(stored())) == (1, 2, len(before))
    assert frames.picture(new, 815) == b"frame 815"
    assert frames.picture(old, 823) is None


def test_frames_that_come_for_a_deleted_run_leave_no_file(contributor):
    run = drawn(measured(contributor, jumps(1)), range(8))
    frames.picture(run, 800)
    job, before = jobs.claim(jobs.active_job(run).pk), stored()
    runs.delete_run(run=run)
    outcomes.record(job, Outcome(frames={800: b"late"}))
    assert stored() == before


def test_a_still_whose_file_is_lost_is_drawn_again(client, contributor):
    run = measured(contributor, jumps(1))
    default_storage.delete(run.stills.get().image.name)
    client.force_login(contributor)
    paths = (f"/runs/{run.pk}/frames/0.jpg", f"/api/v1/runs/{run.pk}/frames/0/")
    assert [client.get(path).status_code for path in paths] == [202, 202]
    drawn(run, range(8))
    assert [client.get(path).content for path in paths] == [b"frame 0"] * 2
