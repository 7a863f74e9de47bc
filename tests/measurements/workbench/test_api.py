import json
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from accounts.services.tokens import issue_token
from measurements.engine import serial
from measurements.models import Publication
from tests.clips import clip
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db

AGREED = {"agree_to_licence": True}


@pytest.fixture
def api(client):
    """`api(user, method, path, **fields)`, with a token and no session."""

    def ask(user, method, path, status=200, **fields):
        headers = {"Authorization": f"Bearer {issue_token(user=user, name='tests')}"}
        body = json.dumps(fields) if fields else ""
        reply = client.generic(method, f"/api/v1/{path}", body, "application/json", headers=headers)
        assert reply.status_code == status, reply.text
        return reply.json() if reply.content else None

    return ask


def test_a_token_takes_a_run_from_correction_through_embargo_to_withdrawal(api, contributor, editor):
    run = measured(contributor, jumps(10) + [replace(trial, input=3000) for trial in jumps(1, up=12)])
    own, proof = f"runs/{run.pk}/", f"review/configurations/{run.configuration_id}/"
    api(editor, "POST", f"review/{own}ask-for-changes/", reason="Trial 11 is a double jump.")
    assert api(contributor, "GET", "account/notices/")["results"][0]["body"] == "Trial 11 is a double jump."
    stale = api(contributor, "POST", f"{own}submit/") and api(editor, "GET", f"{proof}?run={run.pk}")["shown"]

    corrected = api(contributor, "POST", f"{own}corrections/", action="leave_out", trial=11, reason="Double.")
    assert corrected["result"]["pool"]["figures"]["air_time"]["status"] == "exact"
    assert "changed" in api(editor, "POST", proof, 400, runs=[run.pk], shown=stale)["detail"]

    assert "/preview/" in api(editor, "POST", "review/issues/", 201, number=7)["preview"]
    shown = api(editor, "GET", f"{proof}?run={run.pk}")["shown"]
    version = api(editor, "POST", proof, 201, runs=[run.pk], shown=shown, issue=7)
    assert (version["number"], version["issue"], version["released_at"]) == (1, 7, None)
    assert api(editor, "POST", "review/issues/7/release/")["is_released"]
    assert Publication.objects.public().count() == 1

    api(contributor, "DELETE", f"{own}video/", 204)
    assert api(editor, "POST", f"review/publications/{version['id']}/withdraw/", notice="No.")["is_withdrawn"]
    assert not Publication.objects.public()


def test_a_run_is_cancelled_started_again_filed_anew_and_deleted(api, contributor):
    own = f"runs/{upload(contributor).pk}/"
    assert api(contributor, "POST", f"{own}cancel/")["state"] == "cancelled"
    assert api(contributor, "GET", own)["job"] is None
    assert api(contributor, "POST", f"{own}retry/")["job"]["kind"] == "probe"
    [known] = api(contributor, "GET", "account/configurations/")["results"]
    filed = api(contributor, "PUT", f"{own}details/", configuration=known["id"], protocol="coyote")
    assert filed["protocol"] == "coyote"
    api(contributor, "DELETE", own, 204)
    api(contributor, "GET", own, 404)


def test_entries_are_previewed_refused_by_row_or_kept(api, editor):
    row = {"game": "Leap", "platform": "Console", "frame_rate": "60", "air_time": "29 x10"}
    assert not api(editor, "POST", "review/entries/", rows=[row], preview=True)["kept"]
    refused = api(editor, "POST", "review/entries/", 400, rows=[row, row | {"frame_rate": ""}])
    assert refused["errors"] == {"rows": ["Row 2, Frame rate: This is needed."]}
    assert not Publication.objects.exists()
    [version] = api(editor, "POST", "review/entries/", rows=[row])["publications"]
    assert version["variants"][0]["entered_figures"] == ["air_time"]
    assert Publication.objects.public().count() == 1


def test_a_faulty_upload_is_answered_as_a_problem_with_each_field(client, contributor):
    client.force_login(contributor)
    reply = client.post("/api/v1/runs/", {"video": ContentFile(b"x", "a.mp4"), "game": "Leap"} | AGREED)
    assert (reply.status_code, reply["Content-Type"]) == (400, "application/problem+json")
    assert set(reply.json()["errors"]) == {"platform"}


def test_anothers_unpublished_configuration_cannot_be_joined(client, contributor, editor):
    theirs = upload(editor).configuration_id
    client.force_login(contributor)
    fields = {"video": ContentFile(b"x", "a.mp4"), "protocol": "jump", "configuration": theirs} | AGREED
    assert list(client.post("/api/v1/runs/", fields).json()["errors"]) == ["configuration"]


def test_a_setup_can_follow_the_probe(client, contributor):
    video, filmed = clip(trials=3)
    run = work(upload(contributor, video))
    client.force_login(contributor)
    path = f"/api/v1/runs/{run.pk}/"
    probed = client.get(path).json()
    assert (probed["state"], probed["probe"]["frames"]) == ("needs_marks", len(filmed.times))

    for wrong, words in (([1], "setup"), ({"protocol": "jump"}, "game_fps")):
        reply = client.put(f"{path}setup/", wrong, "application/json")
        assert reply.status_code == 400
        assert words in reply.json()["detail"]

    setup = serial.dump(filmed.setup)
    assert client.put(f"{path}setup/", setup, "application/json").json()["job"]["kind"] == "measure"
    assert client.get(f"/runs/{run.pk}/setup.json").json()["screen"] == setup["screen"]
