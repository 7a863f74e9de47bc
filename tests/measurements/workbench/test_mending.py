"""Changing, sending again and deleting a run, by its contributor and by an editor."""

import hashlib
import re

import pytest

from accounts.models import Notice, User
from measurements.models import Run, Upload
from measurements.services import jobs, marking, outcomes, review, runs
from measurements.services.catalogue import Conditions, find_or_add_configuration
from measurements.services.job_messages import Outcome
from tests.support.pages import text_of
from tests.support.runs import PROBE, finished, jumps, measured, presses, upload

pytestmark = pytest.mark.django_db

GAME = {"game": "Leap", "platform": "Console", "game_fps": 60, "protocol": "jump"}


@pytest.fixture(autouse=True)
def _signed_in(client, contributor):
    client.force_login(contributor)


def test_59_94_is_60_on_upload_and_in_the_details(client, contributor, editor):
    run = measured(contributor, jumps(1))
    home = run.configuration
    client.post(f"/runs/{run.pk}/details/", GAME | {"game_fps": 59.94})
    client.put(f"/api/v1/runs/{run.pk}/details/", GAME | {"game_fps": 59.94}, "application/json")
    run.refresh_from_db()
    assert (run.configuration, run.state) == (home, "measured")
    assert upload(contributor, game_fps=59.94).configuration == home
    assert upload(User.objects.create_user("other"), game_fps=59.94).configuration == home
    assert upload(contributor, game_fps=57.5).configuration.game_fps == 57.5


def test_a_configuration_that_was_made_at_59_94_keeps_its_runs(contributor):
    older = find_or_add_configuration(title="Leap", game_fps=59.94, conditions=Conditions("Console"))
    upload(contributor, configuration=older)
    assert [upload(contributor, game_fps=rate).configuration for rate in (59.94, 60)] == [older, older]


def test_a_published_file_is_refused_before_it_is_sent_with_what_to_do(client, editor):
    theirs = measured(User.objects.create_user("other"), jumps(), video=b"frames")
    review.approve(runs=[theirs], editor=editor)
    about = GAME | {"agree_to_licence": "true", "length": 6, "fingerprint": "f", "can_hash": True}
    assert client.post("/upload/begin/", about).json() == {"needs_hash": True}
    about["sha256"] = hashlib.sha256(b"frames").hexdigest()
    [said] = client.post("/upload/begin/", about).json()["errors"]["video"]
    assert f"already run {theirs.pk}" in said
    assert "film a new clip" in said
    assert not Upload.objects.exists()
    assert "url" in client.post("/upload/begin/", about | {"length": 7, "sha256": ""}).json()


def test_a_copy_in_another_file_leads_to_the_original_and_to_delete(client, contributor):
    original, copy = upload(contributor), upload(contributor)
    for run in (original, copy):
        outcomes.record(jobs.claim(run.jobs.get().pk), Outcome(probe=PROBE, footage="alike"))
    assert f"See run {original.pk}" in text_of(client.get(copy.get_absolute_url()))
    assert "See capture.mp4 Remove it from the site Delete capture.mp4" in text_of(
        client.get(copy.get_game_url())
    )


def test_measuring_again_does_not_send_a_run_that_was_sent_back(client, contributor, editor):
    run = measured(contributor, jumps(2))
    review.ask_for_changes(run=run, editor=editor, reason="Check the rate.")
    marking.state_capture_rate(run=run, capture_fps=240)
    runs.cancel(run=run)
    page = text_of(client.get(run.get_absolute_url()))
    assert ("delete it" in page, "it cannot be deleted" in page) == (False, True)
    runs.retry(run=run)
    assert (finished(run, jumps(2)).state, run.message) == ("changes", "Check the rate.")

    for _ in range(2):
        assert "nothing to send" not in text_of(client.post(f"/runs/{run.pk}/submit/", follow=True))
    marking.state_capture_rate(run=run, capture_fps=None)
    assert finished(run, jumps(2)).state == "measured"


def test_a_cancelled_run_has_its_delete_and_a_second_click_ends_as_the_first(client, contributor, editor):
    kept, run = upload(contributor), upload(contributor)
    for _ in range(2):
        page = client.post(f"/runs/{run.pk}/cancel/", follow=True)
        assert "No work" not in page.text
    assert "or delete it" in page.text
    assert re.search(r"<details open>\s*<summary>Delete this run", page.text)
    form = {"receipt": re.search(r'name="receipt" value="([^"]+)"', page.text)[1]}
    for _ in range(2):
        reply = client.post(f"/runs/{run.pk}/delete/", form, follow=True)
        assert reply.redirect_chain == [(kept.get_game_url(), 302)]
        assert f"Run {run.pk} and its video are deleted." in reply.text
    client.force_login(editor)
    assert client.post(f"/runs/{run.pk}/delete/", form).status_code == 404


def test_a_second_click_on_discard_ends_as_the_first(client):
    client.post("/upload/begin/", GAME | {"agree_to_licence": "true", "length": 6, "fingerprint": "f"})
    discard = f"/upload/{Upload.objects.get().pk}/discard/"
    assert [client.post(discard).url for _ in range(2)] == ["/upload/"] * 2
    assert not Upload.objects.exists()


def test_the_list_asks_for_flips_until_they_are_confirmed(client, contributor):
    run = measured(contributor, presses("buffer", [1, 2], window=4), protocol="buffer", case="changing")
    listed = text_of(client.get("/runs/"))
    assert ("2 trials do not count until you confirm" in listed, "Nothing is needed" in listed) == (
        True,
        False,
    )
    assert "until you confirm" in client.get("/api/v1/runs/").json()["results"][0]["next_step"]
    marking.confirm_flips(run=run, numbers=[1, 2])
    assert "Nothing is needed from you" in text_of(client.get("/runs/"))


def test_only_its_contributor_turns_its_stills_on(client, contributor, editor):
    run, on = measured(contributor, jumps(1)), GAME | {"stills_are_public": True}
    page, api = f"/runs/{run.pk}/details/", f"/api/v1/runs/{run.pk}/details/"
    client.force_login(editor)
    assert "Only its contributor may let readers" in client.post(page, on).text
    assert client.put(api, on, "application/json").status_code == 400
    assert not Run.objects.get().stills_are_public
    client.force_login(contributor)
    assert client.put(api, on, "application/json").json()["stills_are_public"]
    client.force_login(editor)
    assert client.put(api, on | {"variant": "tap"}, "application/json").json()["stills_are_public"]


@pytest.mark.parametrize("way", ["page", "query", "body"])
@pytest.mark.parametrize("what", ["run", "video"])
def test_an_editor_who_deletes_gives_the_contributor_a_reason(client, contributor, editor, what, way):
    run = measured(contributor, jumps(1))
    if what == "video":
        review.reject(run=run, editor=editor, reason="No.")
        Notice.objects.all().delete()
    page = f"/runs/{run.pk}/{'delete' if what == 'run' else 'delete-video'}/"
    api = f"/api/v1/runs/{run.pk}/{'' if what == 'run' else 'video/'}"
    delete = {
        "page": lambda reason: client.post(page, {"reason": reason}, follow=True),
        "query": lambda reason: client.delete(f"{api}?reason={reason}"),
        "body": lambda reason: client.delete(api, {"reason": reason}, "application/json"),
    }[way]
    client.force_login(editor)
    assert 'name="reason" rows="2"' in client.get(run.get_absolute_url()).text
    assert "Tell the contributor why." in delete(" ").text
    assert Run.objects.get().video
    for _ in range(2):
        delete("A stranger is in shot.")
    assert not Run.objects.exclude(video="").exists()
    assert Notice.objects.get().user == contributor
    client.force_login(contributor)
    told = text_of(client.get("/runs/"))
    assert f"your run {run.pk}, of Leap . A stranger is in shot." in told


def test_a_run_links_only_to_the_version_that_stands(client, contributor, editor):
    def links():
        page = re.findall(r'href="/measurements/\d+/v(\d+)/"', client.get(run.get_absolute_url()).text)
        version = client.get(f"/api/v1/runs/{run.pk}/").json()["publication"]
        return page, version and version["number"]

    run = measured(contributor, jumps())
    assert links() == ([], None)
    review.approve(runs=[run], editor=editor)
    second = review.approve(runs=[measured(contributor, jumps(1))], editor=editor)
    assert links() == (["2"], 2)
    review.withdraw(publication=second, editor=editor, notice="A mistake.")
    assert links() == ([], None)
