"""The camera's rate and the game's: which is blamed, and what may rest on them."""

from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from measurements.engine import serial
from measurements.engine.refusal import OTHER_BEAT
from measurements.models import Configuration, Run
from measurements.services import marking, runs
from measurements.workbench.forms.marks import MarksForm
from tests.clips import clip
from tests.measurements.workbench.test_corrections import air_time
from tests.measurements.workbench.test_mixed import SETUP
from tests.support.pages import text_of
from tests.support.runs import measured, upload, work

pytestmark = pytest.mark.django_db

MARKS = MarksForm.initial_for(SETUP) | {"action": "marks"}


def unmarked(user, *, source="timestamps", seen=None, **fields):
    run = measured(user, [])
    Run.objects.filter(pk=run.pk).update(
        probe_data=run.probe_data | {"rate_source": source},
        proposal_data=serial.dump(replace(SETUP, game_fps=seen)),
        **{"state": Run.State.NEEDS_MARKS, "capture_fps": 240 if source == "stated" else None} | fields,
    )
    run.refresh_from_db()
    return run


def test_a_refuted_rate_is_put_right_on_the_marks_page_and_never_timed_by_hand(client, contributor):
    video, filmed = clip(trials=3, saving="slowed")
    run = work(upload(contributor, video, setup=filmed.setup, capture_fps=960))
    assert "about every 4 frames. That would fit a capture filmed at 240 fps." in run.message
    client.force_login(contributor)
    assert client.post(f"/api/v1/runs/{run.pk}/by-hand/").status_code == 400
    marking.state_capture_rate(run=run, capture_fps=960)
    runs.cancel(run=run)
    with pytest.raises(ValidationError, match="has not confirmed"):
        marking.start_by_hand(run=run)

    page = client.get(f"/runs/{run.pk}/marks/")
    assert "Mark by hand" not in page.text
    client.post(
        f"/runs/{run.pk}/marks/", page.context["form"].initial | {"action": "marks", "capture_fps": 240}
    )
    truth = filmed.figures["air_time"]
    assert air_time(work(run))[1:3] == (truth, truth)
    assert (run.configuration.game_fps, marking.can_start_by_hand(run)) == (60, True)


def test_a_run_timed_by_hand_waits_while_a_new_rate_is_in_doubt(contributor):
    video, _ = clip(trials=3, saving="slowed")
    run = work(upload(contributor, video, capture_fps=240))
    marking.start_by_hand(run=run)
    marking.state_capture_rate(run=run, capture_fps=960)
    assert (work(run).state, marking.can_start_by_hand(run)) == (Run.State.NEEDS_MARKS, False)
    marking.state_capture_rate(run=run, capture_fps=240)
    assert work(run).state == Run.State.BY_HAND


@pytest.mark.parametrize(
    ("facts", "allowed"),
    [
        ({}, True),
        ({"seen": 30}, False),
        ({"source": "stated"}, False),
        ({"source": "stated", "seen": 60}, True),
        ({"source": "tag", "state": "refused", "refusal_cause": "no_character"}, False),
        (
            {
                "source": "tag",
                "state": "refused",
                "refusal_cause": "no_input",
                "setup_data": serial.dump(SETUP),
            },
            True,
        ),
        ({"state": "refused", "refusal_cause": "bad_setup", "message": f"{OTHER_BEAT} 8 frames."}, False),
    ],
)
def test_timing_by_hand_needs_rates_that_are_not_in_doubt(contributor, facts, allowed):
    assert marking.can_start_by_hand(unmarked(contributor, **facts)) == allowed


@pytest.mark.parametrize(("source", "offered"), [("timestamps", 30), ("stated", 60)])
def test_the_question_offers_the_games_rate_that_was_seen_only_if_the_cameras_is_sure(
    client, contributor, source, offered
):
    refusal = {"state": "refused", "refusal_cause": "bad_setup", "message": f"{OTHER_BEAT} 8 frames."}
    run = unmarked(contributor, source=source, seen=30, **refusal)
    client.force_login(contributor)
    for path in (run.get_game_url(), run.get_absolute_url()):
        assert f'name="game_fps" value="{offered}"' in client.get(path).text


def test_a_stated_rate_is_doubted_before_the_games(client, contributor):
    run = unmarked(contributor, source="stated", seen=30)
    client.force_login(contributor)
    page = client.get(f"/runs/{run.pk}/marks/")
    assert "Either it was filmed at 480 fps, or the game runs at 30 fps" in text_of(page)
    assert page.context["form"].initial["game_fps"] == "60"

    client.post(f"/runs/{run.pk}/marks/", MARKS | {"game_fps": 60, "capture_fps": 480})
    runs.cancel(run=run)
    assert (run.capture_fps, run.configuration.game_fps) == (480, 60)
    assert "Either it was" not in client.get(f"/runs/{run.pk}/marks/").text


@pytest.mark.parametrize(("filed", "typed"), [(60, 59.94), (59.94, 60), (60, 60.1)])
def test_another_spelling_of_the_rate_leaves_the_run_where_it_is(client, contributor, filed, typed):
    run = measured(contributor, [], game_fps=filed)
    client.force_login(contributor)
    client.post(f"/runs/{run.pk}/marks/", MARKS | {"game_fps": typed})
    assert (Run.objects.get().state, Configuration.objects.get()) == ("measuring", run.configuration)


def test_another_rate_moves_the_run_to_its_fellows_and_says_so(client, contributor):
    run, other = measured(contributor, []), measured(contributor, [], game_fps=30)
    client.force_login(contributor)
    page = client.post(f"/runs/{run.pk}/marks/", MARKS | {"game_fps": 29.97}, follow=True)
    assert Run.objects.get(pk=run.pk).configuration == other.configuration
    assert "now filed at 30 fps" in text_of(page)
