"""A run that has not been sent is its contributor's alone."""

import hashlib
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from accounts.models import User
from hangtime.operations import metrics, reanalysis
from measurements.models import Job, Run
from measurements.services import review, runs, uploads
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, upload

pytestmark = pytest.mark.django_db

GAME = {"game": "Unreleased", "platform": "Console"}


def private(user, trials=2, **details):
    return measured(user, jumps(trials), is_private=True, **GAME | details)


def test_it_needs_no_licence_until_it_is_sent_and_then_the_time_is_kept(client, contributor, editor):
    client.force_login(contributor)
    reply = client.post("/api/v1/runs/", GAME | {"is_private": True, "video": ContentFile(b"x", "a.mov")})
    assert (reply.json()["is_private"], reply.json()["licence_agreed_at"]) == (True, None)
    run = private(contributor)
    Run.objects.update(created_at=timezone.now() - timedelta(days=3))
    assert "Only you can see it" in client.get(f"/api/v1/runs/{run.pk}/").json()["next_step"]
    assert "Measured, not sent" in text_of(client.get("/runs/"))

    submit = f"/api/v1/runs/{run.pk}/submit/"
    assert "needs your agreement" in client.post(submit).json()["detail"]
    assert not Run.objects.visible_to(editor).exists()
    assert client.post(submit, {"agree_to_licence": True}, "application/json").json()["state"] == "measured"
    sent = Run.objects.visible_to(editor).get()
    assert timezone.now() - sent.licence_agreed_at < timedelta(hours=1)


def test_an_upload_that_agrees_is_submitted_as_it_always_was(client, contributor):
    client.force_login(contributor)
    for number, (path, agreed) in enumerate(
        [("/upload/", "on"), ("/upload/", "true"), ("/api/v1/runs/", "true")]
    ):
        client.post(path, GAME | {"agree_to_licence": agreed, "video": ContentFile(b"%d" % number, "a.mov")})
    assert [(run.is_private, run.licence_agreed_at == run.created_at) for run in Run.objects.all()] == [
        (False, True)
    ] * 3


def test_the_game_page_sends_what_it_showed_once_and_only_with_the_licence(client, contributor):
    first, second, later = (private(contributor) for _ in range(3))
    anothers = private(User.objects.create_user("other"))
    client.force_login(contributor)
    send, shown = f"/runs/{first.pk}/game/send/", {"runs": [first.pk, second.pk, anothers.pk]}
    assert "needs your agreement" in text_of(client.post(send, shown, follow=True))
    assert not Run.objects.filter(is_private=False).exists()
    for said in ("You have sent 2 clips.", "Those clips have been sent."):
        assert said in text_of(client.post(send, shown | {"agree_to_licence": "on"}, follow=True))
    assert set(Run.objects.filter(is_private=True)) == {later, anothers}


@pytest.mark.parametrize(("game", "stays_private"), [("unreleased", False), ("Another game", True)])
def test_uploading_it_again_with_the_licence_sends_it_unless_under_another_name(
    contributor, game, stays_private
):
    run = private(contributor, video=b"frames")
    fields = GAME | {"game": game, "game_fps": 60}
    digest = hashlib.sha256(b"frames").hexdigest()
    again = uploads.begin(contributor=contributor, length=6, file_name="a.mov", fields=fields, sha256=digest)
    run.refresh_from_db()
    assert (again.run, run.is_private) == (run, stays_private)


def test_an_editor_who_uploads_the_same_file_is_not_told_of_it(contributor, editor):
    run = private(contributor, video=b"frames")
    assert not uploads.may_be_a_copy(editor, run.size)
    assert upload(editor, b"frames", **GAME).configuration == run.configuration


def test_a_sent_run_does_not_pool_with_private_ones(client, contributor, editor):
    private(contributor, 3)
    sent = measured(contributor, jumps(2), **GAME)
    client.force_login(editor)
    pool = client.get(f"/api/v1/runs/{sent.pk}/").json()["result"]["pool"]
    assert pool["figures"]["air_time"]["trials"] == 2


def test_its_contributor_sees_it_pooled_with_those_that_were_sent(client, contributor):
    private(contributor, 3)
    sent = measured(contributor, jumps(2), **GAME)
    client.force_login(contributor)
    assert "5 more standing jumps" in text_of(client.get(sent.get_game_url()))


def test_the_operations_pages_neither_name_it_nor_count_it(client, contributor, administrator):
    run = private(contributor)
    Job.objects.create(run=run, kind="frames", state="failed", error="The decoder crashed.")
    upload(contributor, is_private=True, **GAME)  # stuck, with no worker
    client.force_login(administrator)
    status = client.get("/operations/").text
    assert (status.count("A private run"), GAME["game"] in status) == (2, False)
    assert b'hangtime_runs{state="measured"} 0.0' in metrics.exposition()
    assert not reanalysis.outdated().exists()
    runs.submit(run=run, agree_to_licence=True)
    assert list(reanalysis.outdated()) == [run]


def test_it_goes_with_its_account(client, contributor, administrator, django_capture_on_commit_callbacks):
    video, sent = private(contributor).video.name, measured(contributor, jumps(1))
    uploads.begin(
        contributor=contributor, length=9, file_name="Unreleased.mov", fields=GAME | {"game_fps": 60}
    )
    client.force_login(administrator)
    page = f"/admin/accounts/user/{contributor.pk}/delete/"
    assert GAME["game"] not in client.get(page).text
    with django_capture_on_commit_callbacks(execute=True):
        client.post(page, {"post": "yes"})
    assert list(Run.objects.all()) == [sent]
    assert not default_storage.exists(video)


def test_it_is_compared_with_published_games_and_stays_private(client, contributor, editor):
    other = User.objects.create_user("other")
    published = review.approve(runs=[measured(other, jumps(up=14), game="Bound")], editor=editor)
    waiting = measured(other, jumps(), game="Waiting")
    run = private(contributor, 10)
    client.force_login(contributor)
    page = f"/runs/{run.pk}/compare/"
    assert "Add Bound" in text_of(client.get(page, {"q": "bound"}))
    compared = client.get(page, {"of": [published.configuration_id, waiting.configuration_id, "x"]})
    assert "Air time 21 frames 350 ms 25 frames 417 ms" in text_of(compared)
    assert "Waiting" not in compared.text
    assert "no-store" in compared["Cache-Control"]
    assert Run.objects.get(pk=run.pk).is_private
