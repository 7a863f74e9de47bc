"""A contributor learns nothing of what is not public by naming it, or by sending the same file."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from accounts.models import Notice, User
from measurements.models import Run
from measurements.services import catalogue, issues, pooling, review
from tests.support.runs import entered, jumps, measured, upload

pytestmark = pytest.mark.django_db

TRUE = {"game": "Secret QUEST", "platform": "NeXt Box"}
GUESS = {"game": "secret quest", "platform": "next box"}


def send(client, video=b"x", **fields):
    given = {"game_fps": 60, "protocol": "jump", "agree_to_licence": True} | fields
    return client.post("/api/v1/runs/", given | {"video": ContentFile(video, "a.mp4")}).json()


@pytest.fixture
def issue(editor):
    return issues.add_issue(editor=editor, number=9)


@pytest.fixture(params=["embargoed", "waiting"])
def hidden(request, editor, issue):
    if request.param == "waiting":
        return upload(User.objects.create_user("other"), **TRUE).configuration
    return entered(editor, **TRUE, issue=issue.number, air_time=29).configuration


@pytest.mark.parametrize("platform", ["next box", "pc"])
def test_a_right_guess_is_answered_like_a_wrong_one(client, contributor, hidden, platform):
    client.force_login(contributor)
    wrong = send(client, game="no such game", platform=platform)
    right = send(client, **GUESS | {"platform": platform})
    assert (right["game"], right["configuration"]) == ("secret quest", wrong["configuration"] + 1)

    again = send(client, b"y", game="SECRET quest", platform=platform.upper())
    picked = send(client, b"z", configuration=right["configuration"])
    for reply in (again, picked):
        assert (reply["game"], reply["configuration"]) == (right["game"], right["configuration"])
    assert "does not exist" in send(client, b"w", configuration=hidden.pk)["detail"]


def test_no_page_gives_the_true_spelling(client, contributor, editor, hidden):
    run = measured(contributor, jumps(2), **GUESS)
    assert catalogue.at_rate(run, 30).known_title == "secret quest"
    review.ask_for_changes(run=run, editor=editor, reason="Look again.")
    assert "secret quest" in Notice.objects.get().subject
    client.force_login(contributor)
    own = [f"/runs/{run.pk}/{page}" for page in ("", "details/", "marks/", "viewer/")]
    api = [f"/api/v1/{path}" for path in ("runs/", f"runs/{run.pk}/", "account/configurations/")]
    for path in ("/runs/", "/upload/", *own, *api):
        text = client.get(path).text
        assert ("secret quest" in text, "QUEST" in text, "NeXt" in text) == (True, False, False), path
        assert f"configuration={hidden.pk}&" not in text


def test_the_run_pools_all_the_same_and_takes_the_true_name_on_release(client, contributor, editor, issue):
    hidden = entered(editor, **TRUE, issue=issue.number, coyote=4).configuration
    run = measured(contributor, jumps(2), **GUESS)
    assert review.approve(runs=[run], editor=editor, issue=issue).configuration == hidden

    def seen_by(user):
        client.force_login(user)
        reply = client.get(f"/api/v1/runs/{run.pk}/").json()
        offered = client.get("/api/v1/account/configurations/").json()["results"]
        assert [(each["game"], each["id"]) for each in offered] == [(reply["game"], reply["configuration"])]
        return reply["game"], reply["configuration"]

    assert seen_by(editor) == (TRUE["game"], hidden.pk) != seen_by(contributor)
    issues.release_now(issue=issue, editor=editor)
    assert seen_by(contributor) == (TRUE["game"], hidden.pk)


def test_a_copy_of_a_private_run_is_taken_but_never_counts_twice(contributor, editor):
    theirs = measured(User.objects.create_user("other"), jumps(5), video=b"the same bytes")
    own = measured(contributor, jumps(5), video=b"the same bytes")
    with pytest.raises(ValidationError, match=f"same footage as run {theirs.pk}"):
        review.approve(runs=[theirs, own], editor=editor)

    review.approve(runs=[theirs], editor=editor)
    assert [run.id for run in pooling.pool_for(own).runs] == [own.pk]
    with pytest.raises(ValidationError, match=f"same footage as run {theirs.pk}"):
        review.approve(runs=[own], editor=editor)
    with pytest.raises(ValidationError, match=f"already run {theirs.pk}"):
        upload(User.objects.create_user("third"), b"the same bytes")
    assert Run.objects.count() == 2
