"""What is measured is the file that was uploaded, and the same pictures count once."""

from pathlib import Path

import av
import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from measurements.models import Run
from measurements.services import marking, runs
from measurements.services.job_messages import Outcome, RefusalMessage
from measurements.worker import perform
from measurements.worker.footage import footage_of
from measurements.worker.older_runs import hash_older_footage
from tests.clips import clip
from tests.support.runs import jumps, measured, upload, work

REFUSED = Outcome(refused=RefusalMessage("unreadable", "Read."))


def remuxed(video, path):
    with av.open(video) as source, av.open(path, "w") as copy:
        track = copy.add_stream_from_template(source.streams.video[0])
        for packet in source.demux(video=0):
            if packet.size:
                packet.stream = track
                copy.mux(packet)
    return path


def replace_stored(run, content):
    default_storage.delete(run.video.name)
    default_storage.save(run.video.name, ContentFile(content))


def test_only_the_pictures_make_the_footage(tmp_path):
    def footage(path, tail=b""):
        (tmp_path / "copy").write_bytes(path.read_bytes() + tail)
        return footage_of(tmp_path / "copy", lambda _: None)

    video = clip(trials=2)[0]
    matroska, stream = (remuxed(video, tmp_path / name) for name in ("a.mkv", "a.ts"))
    assert footage(video) == footage(video, b"more") == footage(matroska) == footage(matroska, b"more")
    assert footage(stream) == footage(stream, bytes(1000)) != ""
    assert footage(video) != footage(clip(trials=3)[0])


def test_a_clip_with_other_trailing_bytes_is_refused_even_if_an_earlier_release_took_the_first(contributor):
    video, filmed = clip(trials=2)
    first, unreadable = measured(contributor, jumps(2), video=video), measured(contributor, jumps(2))
    default_storage.delete(unreadable.video.name)
    Run.objects.update(footage=None)
    hash_older_footage()
    assert [len(run.footage) for run in Run.objects.order_by("pk")] == [64, 0]

    copy = work(upload(contributor, video.read_bytes() + b"more", setup=filmed.setup))
    assert (copy.state, copy.refusal_cause) == ("refused", "duplicate")
    assert f"footage is already run {first.pk}" in copy.message
    with pytest.raises(ValidationError, match="already run"):
        marking.start_by_hand(run=copy)


@pytest.mark.parametrize("changed", [b"the first bytez", b"fewer"])
def test_a_changed_video_is_not_read_until_it_is_put_back(contributor, monkeypatch, changed):
    read = []
    monkeypatch.setattr(perform, "run_child", lambda request, **_: read.append(request) or REFUSED)
    run = upload(contributor, b"the first bytes")
    replace_stored(run, changed)
    assert (work(run).state, read, run.jobs.get().attempts) == ("failed", [], 1)
    assert "no longer the file that was uploaded" in run.message

    replace_stored(run, b"the first bytes")
    runs.retry(run=run)
    assert (work(run).message, len(read)) == ("Read.", 1)


def test_a_video_that_changes_while_it_is_read_gives_nothing(contributor, monkeypatch):
    def change_it(request, **_):
        with Path(request.video).open("ab") as video:
            video.write(b"more")
        return REFUSED

    monkeypatch.setattr(perform, "run_child", change_it)
    assert "no longer the file" in work(upload(contributor)).message
