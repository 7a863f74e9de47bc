"""`verify`, `reanalyse`, and what deleting leaves standing."""

import io
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Notice, User
from hangtime.operations.files import fingerprint_new_files, names_in_storage
from measurements import engine
from measurements.engine import serial
from measurements.models import Analysis, DetectedTrial
from measurements.services import review, runs
from tests.clips import clip
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db


def output_of(*arguments):
    output = io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=output, stderr=output)
    except CommandError as error:
        output.write(f"Failed: {error}")
    return output.getvalue()


def as_readers_get_it(client, publication):
    page = publication.get_absolute_url()
    paths = [f"/api/v1/publications/{publication.pk}/", page]
    paths += [page + name for name in ("figures.csv", "trials.csv", "package.zip", "citation.bib")]
    replies = [client.get(path) for path in paths]
    assert [reply.status_code for reply in replies] == [200] * len(paths)
    return [reply.getvalue() for reply in replies]


def overwrite(name):
    default_storage.delete(name)
    default_storage.save(name, ContentFile(b"something else"))


def test_verify_names_changed_and_missing_files(contributor):
    sound, changed, lost = (measured(contributor, jumps(up=up)) for up in (8, 9, 10))
    fingerprint_new_files()
    assert "match their hashes: 6. Hashed for the first time: 0." in output_of("verify")

    still = changed.stills.get()
    overwrite(changed.video.name)
    overwrite(still.image.name)
    default_storage.delete(lost.video.name)
    report = output_of("verify")
    assert f"changed: {changed.video.name} (run {changed.pk})" in report
    assert f"changed: {still.image.name} (still {still.pk})" in report
    assert f"missing: {lost.video.name} (run {lost.pk})" in report
    assert sound.video.name not in report
    assert report.endswith("Failed: 3 of 6 files are missing or changed.")


def test_verify_deletes_only_old_strays_and_only_when_asked(contributor, monkeypatch):
    for name in list(names_in_storage()):  # earlier tests' files
        default_storage.delete(name)
    run = upload(contributor)
    stray = default_storage.save("captures/stray", ContentFile(b"left by a crash"))
    assert f"\nstray: {stray}" in "\n" + output_of("verify", "--delete-strays")
    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    output_of("verify")
    assert default_storage.exists(stray)
    assert f"deleted stray: {stray}" in output_of("verify", "--delete-strays")
    assert list(names_in_storage()) == [run.video.name]

    run.delete()  # as if the settings named another site's database
    assert "names none of the stored files" in output_of("verify", "--delete-strays")
    assert default_storage.exists(run.video.name)


def test_deleting_the_accounts_and_the_video_leaves_the_publication(
    client, contributor, editor, administrator, django_capture_on_commit_callbacks
):
    run = measured(contributor, jumps())
    publication, video = review.approve(runs=[run], editor=editor), run.video.name
    before = as_readers_get_it(client, publication)

    with django_capture_on_commit_callbacks(execute=True):
        runs.delete_video(run=run)
    client.force_login(administrator)
    for user in (contributor, editor):
        client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"})
    assert client.get(run.get_absolute_url()).status_code == 200
    client.logout()

    assert list(User.objects.all()) == [administrator]
    assert not default_storage.exists(video)
    assert as_readers_get_it(client, publication) == before
    assert "Failed" not in output_of("verify")


def test_reanalysis_reports_to_editors_and_changes_no_publication(client, contributor, editor):
    video, filmed = clip(trials=2)
    run = work(upload(contributor, video, setup=filmed.setup))
    assert f"Run {run.pk}: the same" in output_of("reanalyse", run.pk)
    assert not Notice.objects.filter(user=editor, subject__contains="differently").exists()

    # As an older engine left it: one landing a frame late, and a trial missed.
    first, second = run.trials.all()
    landing = first.data["landing"]
    DetectedTrial.objects.filter(pk=first.pk).update(data=first.data | {"landing": landing + 4})
    second.delete()
    stored = Analysis.objects.get()
    stored.reanalysis.delete()
    Analysis.objects.update(engine_version="0")
    publication = review.approve(runs=[run], editor=editor)
    before = as_readers_get_it(client, publication)

    report = output_of("reanalyse")
    assert f"Trial 1, landing: {landing + 4} → {landing}\n" in report
    assert f"A new trial: none → jump pressed at {second.data['input']}\n" in report
    assert run.trials.count() == 1
    assert Notice.objects.filter(
        user=editor, subject=f"Engine {engine.VERSION} reads 1 run differently"
    ).exists()
    assert "measured again: 0." in output_of("reanalyse")

    client.force_login(editor)
    assert f"<td>{landing + 4}</td><td>{landing}</td>" in client.get("/operations/reanalyses/").text
    adopt = {"adopt": Analysis.objects.get().reanalysis.pk}
    assert client.post("/operations/reanalyses/", adopt).url == run.get_absolute_url()
    assert [trial.data["landing"] for trial in run.trials.all()] == [landing, second.data["landing"]]
    assert "adopted already" in client.post("/operations/reanalyses/", adopt, follow=True).text
    client.logout()
    assert as_readers_get_it(client, publication) == before


def test_reanalysis_goes_on_past_a_lost_video(contributor):
    lost, unreadable = measured(contributor, jumps()), measured(contributor, jumps(up=9))
    Analysis.objects.update(engine_version="0")
    default_storage.delete(lost.video.name)
    unreadable.setup_data = serial.dump(clip(trials=2)[1].setup)
    unreadable.save()
    report = output_of("reanalyse")
    assert f"Run {lost.pk} could not be measured" in report
    assert f"Run {unreadable.pk}: differs\n  The capture: measured → refused" in report
    assert report.endswith("Failed: 1 of 2 runs could not be measured.")
    assert "Run 999999 does not exist" in output_of("reanalyse", 999999)
