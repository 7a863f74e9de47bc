"""The page of the game in hand, and several clips at once."""

import json
import re

import pytest
from django.core.files.base import ContentFile

from measurements.engine.results import LedgeStill, SetAside
from measurements.models import Run
from measurements.services import jobs, marking, outcomes, pooling
from measurements.services.job_messages import Outcome
from measurements.workbench.to_film import steps_for
from tests.support.pages import text_of
from tests.support.runs import SLOWED, finished, jumps, measured, presses, upload

pytestmark = pytest.mark.django_db

GAME = {"game": "Leap", "platform": "Console", "agree_to_licence": "true"}
LEDGE = LedgeStill(0, ((9, 9), (9, 50)), None, 1.0)
CLOSING = [4, 5, 4, 5, 3, 6, 2, 4, 5, 1]


@pytest.fixture(autouse=True)
def _signed_in(client, contributor):
    client.force_login(contributor)


@pytest.mark.parametrize(
    ("fields", "finds"),
    [
        ({}, True),
        ({"game_fps": 60}, True),
        ({"protocol": "jump"}, True),
        ({"protocol": "jump", "game_fps": 60}, False),
        ({"game_fps": 60, "find_marks": False}, False),
        ({"protocol": "jump", "game_fps": 60, "find_marks": True}, True),
    ],
)
def test_marks_are_found_unless_the_upload_is_described_as_one_that_waits(client, fields, finds):
    reply = client.post("/api/v1/runs/", GAME | fields | {"video": ContentFile(b"x", "a.mov")})
    assert (reply.status_code, reply.json()["find_marks"]) == (201, finds)


@pytest.mark.parametrize("path", ["/api/v1/runs/", "/upload/"])
def test_one_bad_clip_among_six_is_refused_with_its_cause(client, settings, path):
    settings.UPLOAD_QUOTA_BYTES = 1000
    videos = [ContentFile(bytes([n]) * (2000 if n == 2 else 10), f"{n}.mov") for n in range(6)]
    setup = ContentFile(
        json.dumps({"button": {"indicator": "light", "box": [1, 1, 9, 9]}}).encode(), "s.json"
    )
    reply = client.post(path, GAME | {"video": videos, "setup": setup, "find_marks": "true"}, follow=True)
    taken = Run.objects.filter(given_marks__button__indicator="light")
    assert sorted(run.file_name for run in taken) == ["0.mov", "1.mov", "3.mov", "4.mov", "5.mov"]
    if path == "/upload/":
        assert "2.mov was not taken. This file of" in text_of(reply)
        assert "Measuring 5 clips" in text_of(reply)
    else:
        [refused] = [each for each in reply.json() if each["run"] is None]
        assert (reply.status_code, refused["file_name"]) == (207, "2.mov")
        assert "would take you past" in refused["error"]


def test_clips_that_are_not_yet_measured_do_not_fix_the_games_rate(contributor):
    first, _ = (upload(contributor, find_marks=True) for _ in range(2))
    assert outcomes.request_for(first.jobs.get(), "").is_rate_open
    measured(contributor, jumps(1))
    assert not outcomes.request_for(first.jobs.get(), "").is_rate_open


def test_a_stray_clip_at_another_rate_is_pointed_out_and_fixes_no_rate(client, contributor):
    waiting = upload(contributor, find_marks=True)
    measured(contributor, jumps(1))
    assert "different frame rates" not in text_of(client.get(waiting.get_game_url()))
    measured(contributor, jumps(1), game_fps=30)
    assert outcomes.request_for(waiting.jobs.get(), "").is_rate_open
    page = text_of(client.get(waiting.get_game_url()))
    assert "Your clips run at different frame rates" in page
    assert "What to film next, at 30 fps" in page


def test_the_page_says_what_is_settled_and_what_to_film_in_order(client, contributor):
    def film(trials, **details):
        run = measured(contributor, trials, protocol="mixed", **details)
        return text_of(client.get(run.get_game_url())), steps_for(pooling.pool_for(run))

    page, steps = film(jumps(3))
    assert "Not settled yet: 21 frames so far." in page
    assert [step.title for step in steps][:4] == [
        "7 more standing jumps",
        "One slow walk off a ledge",
        "Late presses at the ledge",
        "Early presses before a landing",
    ]
    page, steps = film([*jumps(7), *presses("coyote", [1, 2] * 7, window=4, speed=0.3)], ledge=LEDGE)
    assert "21 frames 350 ms" in page
    assert "Not settled yet: at least 2 frames." in page
    assert "All 14 presses worked. Press a little later, until about half fail." in steps[0].how
    assert steps[0].how in page
    clip_page = text_of(client.get(Run.objects.latest("pk").get_absolute_url()))
    assert steps[0].how in clip_page
    assert not re.search(r"0 of 3|frames after the ledge", clip_page)

    for speed in (0.3, 0.5, 0.8):
        film(presses("coyote", CLOSING, window=4, speed=speed), ledge=LEDGE)
    _, steps = film(presses("buffer", CLOSING, window=4))
    assert [step.case for step in steps] == ["into_wall", "away", "changing"]
    for case in ("into_wall", "away", "changing"):
        page, steps = film(presses("buffer", CLOSING, window=4), case=case)
    assert "10 trials do not count until you confirm" in page
    changing = Run.objects.get(case="changing")
    marking.confirm_flips(run=changing, numbers=range(1, 11))
    assert "Nothing is missing" in text_of(client.get(changing.get_game_url()))


def test_jumps_that_were_let_go_for_an_early_press_can_be_kept_from_the_jump(client, contributor, editor):
    held = measured(contributor, jumps(held_ms=600.0), protocol="mixed")
    early = presses("buffer", CLOSING, window=4)
    alike = measured(contributor, [*jumps(held_ms=400.0), *early], protocol="mixed", game="Fixed arc")
    assert "Did you let go early" not in client.get(alike.get_game_url()).text
    trials = [*jumps(up=6, held_ms=100.0), *early]
    short, anothers = (measured(user, trials, protocol="mixed") for user in (contributor, editor))
    page = client.get(held.get_game_url())
    assert (page.context["game"].let_go_early, "Did you let go early" in page.text) == ([short], True)

    for _ in range(2):
        client.post(f"/runs/{held.pk}/game/buffer-only/", {"runs": [short.pk, anothers.pk]})
    assert list(Run.objects.filter(protocol="buffer", case="none")) == [short]
    assert short.jobs.filter(state="queued").count() == 1
    finished(Run.objects.get(pk=short.pk), trials)
    figures = pooling.pool_for(held).result.figures
    assert [(figures[name].status, figures[name].max) for name in ("air_time", "buffer")] == [
        ("exact", 21),
        ("exact", 4),
    ]
    assert "Did you let go early" not in client.get(held.get_game_url()).text


def test_it_holds_the_clips_of_one_set_up_at_any_rate_and_nobody_elses(client, contributor, editor):
    run, slower = measured(contributor, jumps(1)), upload(contributor, game_fps=30)
    upload(contributor, platform="PC"), upload(contributor, game="Bound"), upload(editor)
    assert client.get(slower.get_game_url()).context["game"].runs == [run, slower]
    assert client.get(f"/runs/{run.pk}/game/progress/").json()["progress"] == {str(slower.pk): None}


def test_a_press_that_was_set_aside_is_counted_in_once(client, contributor):
    run = measured(
        contributor, jumps(1), protocol="mixed", play=[SetAside(900, "running", "A running jump.")]
    )
    assert "1 press was set aside as ordinary play" in text_of(client.get(run.get_game_url()))
    for _ in range(2):
        reply = client.post(f"/runs/{run.pk}/count-in/", {"frame": 900, "kind": "buffer"})
        assert reply.url == f"/runs/{run.pk}/viewer/#frame=900"
    assert [(each.action, each.kind) for each in run.corrections.all()] == [("add", "buffer")]
    assert "set aside as" not in text_of(client.get(run.get_game_url()))
    wrong = client.post(f"/runs/{run.pk}/count-in/", {"frame": 99999, "kind": "jump"}, follow=True)
    assert "frames run from 0 to" in text_of(wrong)


def test_slow_motion_is_asked_about_once_for_all_clips_and_in_plain_words(client, contributor):
    clips = [upload(contributor, find_marks=True) for _ in range(3)]
    for run in clips:
        outcomes.record(jobs.claim(run.jobs.get().pk), Outcome(probe=SLOWED, stills={0: b"picture"}))
    page = client.get(clips[0].get_game_url())
    assert text_of(page).count("How fast was this filmed?") == 1
    assert f'<img src="/runs/{clips[0].pk}/frames/0.jpg"' in page.text
    assert "capture_fps" not in text_of(page)
    answer = {"runs": [run.pk for run in clips], "capture_fps": 240, "from": "game"}
    for _ in range(2):
        assert client.post(f"/runs/{clips[0].pk}/game/rates/", answer).url == clips[0].get_game_url()
    assert [(run.state, run.capture_fps, run.jobs.count()) for run in Run.objects.all()] == [
        ("probing", 240, 2)
    ] * 3
