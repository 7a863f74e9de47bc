"""A capture that comes with no marks, or with some."""

import json
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks
from measurements.models import Run
from measurements.services import outcomes, pooling
from measurements.services.job_messages import JobRequest, Outcome
from measurements.worker import decoding
from tests.clips import clip
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db

DETAILS = {"game": "Leap", "platform": "Console", "agree_to_licence": "true"}
BUTTON = {"indicator": "travel", "box": [420, 320, 20, 20]}


def test_the_upload_page_measures_a_clip_with_no_marks_and_no_known_rate(client, contributor):
    video, filmed = clip(trials=3)
    client.force_login(contributor)
    assert client.get("/upload/").context["form"]["find_marks"].value() == "true"
    file = SimpleUploadedFile("leap.mp4", video.read_bytes())
    client.post("/upload/", DETAILS | {"video": file, "find_marks": "true", "game_fps": 50})
    run = work(Run.objects.get())
    assert (run.state, run.protocol, run.configuration.game_fps) == ("measured", "mixed", 60)
    assert pooling.pool_for(run).result.figures["air_time"].min == filmed.figures["air_time"]
    assert serial.dump(run.setup) == run.analysis.observation["setup"]
    assert "The marks that Hangtime found" in text_of(client.get(run.get_absolute_url()))

    form = client.get(f"/runs/{run.pk}/marks/").context["form"]
    assert form["frame"].value() == run.setup.character.frame
    client.post(f"/runs/{run.pk}/marks/", form.initial | {"action": "marks"})
    run.refresh_from_db()
    assert (run.state, run.find_marks) == ("measuring", False)


def test_a_failed_search_shows_what_was_tried_and_leads_to_marking(client, contributor):
    video, filmed = clip(trials=3)
    blank_wall = {"button": {"indicator": "travel", "box": [2, 2, 12, 12]}, "screen": filmed.setup.screen}
    run = work(upload(contributor, video, setup=json.dumps(blank_wall).encode(), find_marks=True))
    assert (run.state, run.setup) == ("refused", None)
    client.force_login(contributor)
    page = client.get(run.get_absolute_url())
    assert run.message in text_of(page)
    assert 'src="data:image/jpeg;base64,/9j/' in page.text
    assert f'href="/runs/{run.pk}/marks/">Mark them yourself' in page.text
    assert client.get(f"/runs/{run.pk}/marks/").context["form"]["button"].value() == "2, 2, 12, 12"
    tried = client.get(f"/api/v1/runs/{run.pk}/").json()["tried"]
    assert [each["verdict"] for each in tried] == [each["verdict"] for each in run.trace.tried]


@pytest.mark.parametrize("asked", [True, False])
def test_a_client_must_ask_for_the_marks_to_be_found(client, contributor, asked):
    client.force_login(contributor)
    files = {
        "video": SimpleUploadedFile("leap.mp4", b"frames"),
        "setup": SimpleUploadedFile("setup.json", json.dumps({"button": BUTTON}).encode()),
    }
    reply = client.post(
        "/api/v1/runs/", DETAILS | files | ({"find_marks": True} if asked else {"game_fps": 60})
    )
    assert (reply.json()["find_marks"], reply.json()["refusal_cause"]) == (
        asked,
        "" if asked else "bad_setup",
    )
    request = outcomes.request_for(Run.objects.get().jobs.get(), "")
    assert serial.dump(request.marks and request.marks.button) == (BUTTON if asked else None)


def test_a_client_asks_for_them_after_the_upload(client, contributor):
    def put(query, setup):
        return client.put(f"/api/v1/runs/{run.pk}/setup/{query}", setup, content_type="application/json")

    client.force_login(contributor)
    run = measured(contributor, jumps(1))
    assert put("", {"button": BUTTON}).status_code == 400
    outside = put("?find_marks=true", {"button": BUTTON | {"box": [900, 0, 20, 20]}})
    assert "outside the 480 × 360 picture" in outside.json()["detail"]
    assert put("?find_marks=true", {}).json()["state"] == "measuring"
    assert Run.objects.get().marks_to_complete.protocol == "jump"


@pytest.mark.parametrize("job", [{"kind": "probe"}, {"kind": "measure", "marks": Marks()}])
def test_a_search_for_marks_reports_progress_so_that_it_is_not_stopped_as_hung(job, monkeypatch):
    video, _ = clip("jump", acts=("walk", "walk_back"))
    monkeypatch.setattr(decoding, "_hash_footage", lambda *_: None)  # which has progress of its own
    request = JobRequest(video=str(video), game_fps=60, capture_fps=None, setup=None, **job)
    reported = []
    with suppress(Refusal):  # there is no jump, so nothing but the search is run
        decoding.run_request(request, Outcome(), reported.append)
    assert len(set(reported)) > 5
