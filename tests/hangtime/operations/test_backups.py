"""`backup` and `restore`, as commands, between real sites."""

import io
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from hangtime.operations.backups import records, take
from hangtime.operations.backups.folder import FORMAT, BackupFolder, Manifest, read_manifest
from hangtime.operations.models import Process
from measurements.models import Game, Run
from measurements.services import runs
from tests.clips import clip
from tests.support.runs import upload
from tests.support.site import Visitor

ADDRESS = "http://localhost"  # in citations, and the same on both sites
FILES = ("figures.csv", "trials.csv", "findings.csv", "package.zip")
in_process = pytest.mark.django_db(transaction=True)


def everything_published(site):
    reader = Visitor(site)
    paths = ["/", "/feed.atom", "/api/v1/publications/", "/animation-loops/bouncing-ball/"]
    for each in reader.api("publications/")["results"]:
        page = each["page"].removeprefix(ADDRESS)
        paths += [page, *(page + name for name in FILES)]
        paths += [f"/api/v1/publications/{each['id']}/", f"/api/v1/trials/?publication={each['id']}"]
    replies = {path: reader.get(path) for path in paths}
    assert {path: reply.status_code for path, reply in replies.items()} == dict.fromkeys(paths, 200)
    return {path: reply.content.replace(site.url.encode(), b"") for path, reply in replies.items()}


def test_a_running_site_moves_from_sqlite_to_postgresql_and_s3(new_site, services, tmp_path):
    old = new_site(HANGTIME_URL=ADDRESS).start()
    editor = old.first_editor()
    for video, filmed in (clip(trials=2), clip(trials=3)):
        editor.approve(editor.finished(editor.upload(video, filmed.setup, game="Saut “périlleux” 跳")))
    published = everything_published(old)
    assert len(published) == 4 + 2 * 7

    with ThreadPoolExecutor() as pool:
        under_way = editor.upload(video, filmed.setup, game="Under way")
        backup = pool.submit(old.command, "backup", tmp_path / "backups")
        while not backup.done():
            editor.submit("/accounts/profile/", **{"action": "token", "token-name": f"at {time.time()}"})
            time.sleep(0.5)
    assert backup.result().returncode == 0, backup.result().stderr
    old.stop()

    new = new_site(HANGTIME_URL=ADDRESS, HANGTIME_RECOVERY_SECONDS="6", **services)
    restored = new.command("restore", tmp_path / "backups")
    assert restored.returncode == 0, restored.stderr
    editor.site = new.start()
    assert everything_published(new) == published
    assert editor.finished(under_way)["state"] == "measured"
    assert editor.upload(video, filmed.setup, game="Afterwards")["id"] == under_way["id"] + 1
    assert new.command("verify").returncode == 0
    assert (new.data / "secret_key").read_text() == (old.data / "secret_key").read_text()

    again = new.command("restore", tmp_path / "backups")
    assert again.returncode == 1
    assert "already has accounts" in again.stderr


def back_up(folder, *options):
    call_command("backup", folder, *options, stdout=io.StringIO())
    return read_manifest(BackupFolder(folder).manifests()[-1])


@in_process
def test_rows_are_of_one_moment_and_writers_do_not_wait(tmp_path, monkeypatch):
    def write():
        Game.objects.create(title="Written meanwhile", slug="meanwhile")
        connection.close()

    def list_files_while_another_writes():
        files = listed()
        with ThreadPoolExecutor() as pool:
            pool.submit(write).result()
        monkeypatch.undo()
        return files

    listed = take.stored_files
    monkeypatch.setattr(take, "stored_files", list_files_while_another_writes)
    manifest = back_up(tmp_path)
    assert Game.objects.count() == 1
    assert b"Written meanwhile" not in BackupFolder(tmp_path).path(manifest.records).read_bytes()


@in_process
def test_a_run_deleted_during_a_backup_is_not_in_it(contributor, tmp_path, monkeypatch):
    kept, doomed = upload(contributor), upload(contributor)

    def delete_then_copy(file, backups):
        monkeypatch.undo()
        runs.delete_run(run=doomed)
        return take._copy(file, backups)

    monkeypatch.setattr(take, "_copy", delete_then_copy)
    manifest = back_up(tmp_path)
    assert manifest.files == {kept.video.name: kept.sha256}
    assert doomed.sha256.encode() not in BackupFolder(tmp_path).path(manifest.records).read_bytes()


@in_process
def test_backups_share_files_and_old_ones_can_be_dropped(contributor, tmp_path):
    kept, deleted = upload(contributor), upload(contributor)
    backups = BackupFolder(tmp_path)
    back_up(tmp_path)
    runs.delete_run(run=deleted)
    backups.path(kept.sha256).write_bytes(b"rotted")
    back_up(tmp_path)
    assert len(backups.manifests()) == 2
    assert backups.holds(kept.sha256)
    assert backups.holds(deleted.sha256)

    newest = back_up(tmp_path, "--keep", "1")
    assert len(backups.manifests()) == 1
    assert {path.name for path in (tmp_path / "contents").iterdir()} == {kept.sha256, newest.records}


@in_process
def test_a_lost_file_is_named_and_the_rest_is_saved(contributor, tmp_path):
    back_up(tmp_path)
    kept, lost = upload(contributor), upload(contributor)
    default_storage.delete(lost.video.name)
    with pytest.raises(CommandError, match=rf"missing: {lost.video.name} \(run {lost.pk}\)"):
        back_up(tmp_path, "--keep", "1")
    assert [list(read_manifest(path).files) for path in BackupFolder(tmp_path).manifests()] == [
        [],
        [kept.video.name],
    ]


@in_process
def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(CommandError, match="holds other files"):
        back_up(tmp_path)
    with pytest.raises(CommandError, match="no finished backup"):
        call_command("restore", tmp_path)
    with pytest.raises(CommandError, match="not a backup's manifest"):
        call_command("restore", tmp_path / "thesis.txt")
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", tmp_path / "absent")


@in_process
def test_a_damaged_or_newer_backup_is_refused_before_anything_is_written(tmp_path):
    run = upload(None)
    back_up(tmp_path / "good")
    runs.delete_run(run=run)
    call_command("flush", interactive=False)

    damaged = shutil.copytree(tmp_path / "good", tmp_path / "damaged")
    BackupFolder(damaged).path(run.sha256).write_bytes(b"rotted")
    with pytest.raises(CommandError, match=f"damaged.*{run.video.name}"):
        call_command("restore", damaged)
    [manifest] = BackupFolder(damaged).manifests()
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()) | {"migrations": [["loops", "9999_later"]]})
    )
    with pytest.raises(CommandError, match="newer Hangtime"):
        call_command("restore", damaged)
    assert not Run.objects.exists()

    call_command("restore", tmp_path / "good", stdout=io.StringIO())
    with Run.objects.get(created_at=run.created_at).video.open() as video:
        assert video.read().startswith(b"not a video")


@in_process
def test_a_backup_from_before_a_migration_is_migrated(tmp_path):
    def migrate(*target):
        call_command("migrate", *target, verbosity=0)

    run = upload(None)
    migrate("operations", "zero")
    try:
        loader, backups = MigrationLoader(connection), BackupFolder(tmp_path)
        then = [node for node in loader.graph.leaf_nodes() if node[0] != "operations"]
        with backups.writing():
            rows = backups.add(records.dump(loader.project_state(then).apps))
            backups.finish(Manifest(FORMAT, run.created_at, then, rows, files={}))
    finally:
        migrate()
    call_command("flush", interactive=False)

    call_command("restore", tmp_path, stdout=io.StringIO())
    assert Run.objects.get().sha256 == run.sha256
    assert not Process.objects.exists()
