"""Backups of a site whose files come and go."""

import io

import pytest
from django.core.management import call_command

from accounts.services import mail
from hangtime.operations.backups import take
from hangtime.operations.backups.folder import BackupFolder, read_manifest
from measurements.models import FrameBlock, Run, Still
from measurements.services import frames, runs
from tests.support.runs import drawn, jumps, measured, upload

pytestmark = pytest.mark.django_db(transaction=True)


def back_up_and_restore(folder):
    call_command("backup", folder, stdout=io.StringIO())
    call_command("flush", interactive=False)
    for command in (["restore", folder], ["verify"]):
        call_command(*command, stdout=io.StringIO())
    return read_manifest(BackupFolder(folder).manifests()[-1])


def test_frames_and_unsent_mail_are_left_out(contributor, tmp_path):
    run = drawn(measured(contributor, jumps(1)), range(800, 808))
    mail.queue(to="bo@example.org", subject="Reset", body="a secret link")
    manifest = back_up_and_restore(tmp_path)
    assert {name.split("/")[0] for name in manifest.files} == {"captures", "stills"}
    assert b"a secret link" not in BackupFolder(tmp_path).path(manifest.records).read_bytes()
    assert not FrameBlock.objects.exists()
    assert frames.picture(Run.objects.get(pk=run.pk), 800) is None  # a worker is asked for it


def test_a_backup_finishes_though_every_pass_loses_files(contributor, tmp_path, monkeypatch):
    def churn(file, backups):
        if file.name == passing[0].video.name:
            for run in passing:
                runs.delete_run(run=run)
            passing[:] = upload(contributor), measured(contributor, jumps(1))
        return copy(file, backups)

    kept, copy = measured(contributor, jumps(1)), take._copy
    passing = [upload(contributor), measured(contributor, jumps(1))]
    monkeypatch.setattr(take, "_copy", churn)
    manifest = back_up_and_restore(tmp_path)
    assert (len(manifest.files), len(manifest.deleted)) == (2, 3)
    assert list(Run.objects.order_by("pk").values_list("state", "video")) == [
        ("measured", kept.video.name),
        ("cancelled", ""),
        ("measured", ""),
    ]
    assert Still.objects.get().run == kept
