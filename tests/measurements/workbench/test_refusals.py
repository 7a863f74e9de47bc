"""Bad input ends on the run's page, in words that say what to do."""

from dataclasses import replace

import pytest

from measurements.engine.setup import ButtonMark
from measurements.workbench.forms.marks import MarksForm
from tests.clips import clip
from tests.support.pages import text_of
from tests.support.runs import upload, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def page_of(client, contributor):
    client.force_login(contributor)
    return lambda run: text_of(client.get(work(run).get_absolute_url(), follow=True))


@pytest.mark.parametrize("content", [b"", b"Dear editor, my video follows."])
def test_what_is_not_a_video(contributor, page_of, content):
    run = upload(contributor, content)
    page = page_of(run)
    assert (run.state, run.refusal_cause) == ("refused", "unreadable")
    assert f"This capture cannot be measured. {run.message}" in page
    assert "Fix the marks" not in page


def test_a_slow_camera_is_refused_before_any_marking(client, contributor, page_of):
    run = upload(contributor, clip(trials=1, fps=120)[0])
    assert "240" in page_of(run)
    client.post(f"/runs/{run.pk}/rate/", {"capture_fps": 120})  # it might have been slow motion
    page = page_of(run)
    assert (run.state, run.refusal_cause) == ("refused", "capture_rate")
    assert "120" in run.message
    assert run.message in page
    assert "Mark three things" not in page


def test_slow_motion_with_no_rate_asks_for_it(client, contributor, page_of):
    run = upload(contributor, clip(trials=1, saving="slowed")[0])
    assert "How fast was this filmed?" in page_of(run)
    assert "Enter a number" in client.post(f"/runs/{run.pk}/rate/", {"capture_fps": "fast"}).text

    client.post(f"/runs/{run.pk}/rate/", {"capture_fps": 240})
    page = page_of(run)
    assert "Capture rate 240 fps, as stated" in page
    assert "Mark three things" in page


def test_a_malformed_setup_keeps_the_upload_to_be_marked(contributor, page_of):
    run = upload(contributor, clip(trials=3)[0], setup=b'{"protocol": "jump"')
    assert "Fix the marks and try again" in page_of(run)
    assert (run.state, run.refusal_cause) == ("refused", "bad_setup")


def test_marks_outside_the_picture_are_refused_and_what_was_typed_is_kept(client, contributor, page_of):
    video, filmed = clip(trials=3)
    outside = replace(filmed.setup, button=ButtonMark("travel", (900, 10, 20, 20)))
    run = upload(contributor, video, setup=outside)
    assert "outside the 480 × 360 picture" in page_of(run)

    fields = MarksForm.initial_for(outside) | {"action": "marks", "game_fps": 60, "button": "901, 10, 20, 20"}
    again = client.post(f"/runs/{run.pk}/marks/", fields).text
    assert "button.box [901, 10, 20, 20]" in again
    assert 'value="901, 10, 20, 20"' in again


def test_a_box_with_no_press_in_it(contributor, page_of):
    video, filmed = clip(trials=3)
    run = upload(contributor, video, setup=replace(filmed.setup, button=ButtonMark("travel", (2, 2, 12, 12))))
    page = page_of(run)
    assert (run.state, run.refusal_cause) == ("refused", "no_input")
    assert run.message in page
    assert "Fix the marks and try again" in page


def test_a_setup_for_another_protocol_is_not_quietly_used(contributor):
    video, filmed = clip(trials=3)
    run = work(upload(contributor, video, setup=filmed.setup, protocol="coyote"))
    assert run.refusal_cause == "bad_setup"
    assert "`protocol` is jump, but the run is filed as coyote" in run.message
