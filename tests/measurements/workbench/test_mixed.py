"""Mixed runs: what they pool with, what is set aside in them, and their flips."""

from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from loops.jumps import jumps_of
from measurements.charts.arcs import arc_of
from measurements.engine import serial
from measurements.engine.results import Reading, SetAside
from measurements.engine.setup import ButtonMark, CharacterMark, Setup
from measurements.models import Run
from measurements.services import corrections, outcomes, pooling, queue, review, runs
from measurements.services.details import RunDetails
from measurements.services.job_messages import Measured
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, presses, upload

pytestmark = pytest.mark.django_db

CLOSING = (4, 5, 4, 5, 3, 6, 2, 4, 5, 1)  # of a window of 4
RUNNING = SetAside(2200, "running", "A running jump.")
SCREEN = ((10, 10), (400, 10), (400, 300), (10, 300))
SETUP = Setup(
    "mixed", 60, SCREEN, ButtonMark("travel", (420, 320, 20, 20)), CharacterMark(0, (99, 99, 20, 30))
)


def mixed(user, trials, **details):
    return measured(user, trials, protocol="mixed", **details)


def figures(run):
    return pooling.pool_for(run).result.figures


def test_a_mixed_run_pools_with_each_protocol_that_it_tried(client, contributor, editor):
    run = mixed(contributor, jumps(6) + presses("buffer", CLOSING[:5], window=4))
    assert "coyote" not in figures(run)
    measured(contributor, jumps(4))
    measured(contributor, jumps(1) + presses("buffer", CLOSING[5:], window=4), protocol="buffer", case="none")
    assert [(figures(run)[name].status, figures(run)[name].trials) for name in ("air_time", "buffer")] == [
        ("exact", 10),
        ("exact", 10),
    ]
    assert [run in queue.filtered(protocol=name) for name in ("mixed", "buffer", "coyote")] == [
        True,
        True,
        False,
    ]

    publication = review.approve(runs=[run], editor=editor)
    assert arc_of(publication.snapshot.pools[0]).run == run.pk
    assert [jump.run.id for jump in jumps_of([publication])] == [run.pk]
    page = text_of(client.get(publication.get_absolute_url()))
    assert "Buffer trials." in page
    assert "enter none of the jump" not in page


def test_a_mixed_run_by_hand_qualifies_only_the_figures_that_it_gives(client, contributor, editor):
    by_hand = mixed(contributor, jumps(2))
    by_hand.analysis.by_hand = True
    by_hand.analysis.save()
    buffer = measured(contributor, presses("buffer", CLOSING, window=4), protocol="buffer", case="none")
    review.approve(runs=[by_hand, buffer], editor=editor)
    rows = {row["name"]: row["by_hand"] for row in client.get("/api/v1/figures/").json()["results"]}
    assert (rows["air_time"], rows["buffer"]) == (True, False)


def test_mixed_is_the_default_and_needs_no_case(client, contributor):
    client.force_login(contributor)
    assert client.get("/upload/").context["form"]["protocol"].value() == "mixed"
    filed = [upload(contributor, protocol="", case=case) for case in ("", "None", "Into wall")]
    assert [(run.protocol, run.case) for run in filed] == [
        ("mixed", ""),
        ("mixed", ""),
        ("mixed", "into_wall"),
    ]


@pytest.mark.parametrize(
    ("filed", "setup", "clash"),
    [
        ({"protocol": "mixed"}, {"protocol": "jump"}, ""),
        ({"protocol": "jump"}, {"protocol": "mixed"}, ""),
        ({"protocol": "mixed", "case": "none"}, {"case": "away"}, "`case` is away"),
        ({"variant": "tap"}, {"variant": "Running"}, "`variant` is Running"),
    ],
)
def test_a_setup_may_not_contradict_the_details(contributor, filed, setup, clash):
    run = upload(contributor, setup=replace(SETUP, **setup), **filed)
    assert run.refusal_cause == ("bad_setup" if clash else "")
    assert clash in run.message


def test_the_variant_reaches_the_engine_and_changing_it_measures_again(contributor):
    run = mixed(contributor, jumps(1), setup=SETUP)
    runs.change_details(run=run, details=RunDetails(configuration=run.configuration, stills_are_public=True))
    assert (run.state, run.protocol) == ("measured", "mixed")
    runs.change_details(run=run, details=RunDetails(configuration=run.configuration, variant="Running"))
    assert run.state == "probing"
    assert outcomes.request_for(run.jobs.get(state="queued"), "").setup.variant == "running"


def test_a_mixed_run_takes_trials_of_any_kind(contributor):
    run = mixed(contributor, [])
    for frame, kind in ((100, ""), (500, "coyote"), (900, "buffer")):
        corrections.apply(run=run, user=contributor, action="add", frame=frame, kind=kind)
    assert [trial.measured.kind for trial in pooling.replayed(run).trials] == ["jump", "coyote", "buffer"]
    with pytest.raises(ValidationError, match="cannot hold a walk_off"):
        corrections.add_trial(run=run, user=contributor, kind="walk_off", frame=1300)


def test_a_press_is_set_aside_until_a_person_makes_it_a_trial(client, contributor, editor):
    def play():
        return client.get(f"/api/v1/runs/{run.pk}/").json()["result"]["play"]

    client.force_login(contributor)
    run = mixed(contributor, jumps(2), play=[RUNNING])
    assert play() == [{"input": 2200, "reason": "running", "note": "A running jump."}]
    assert f"/runs/{run.pk}/viewer/#frame=2200" in client.get(run.get_absolute_url()).text

    number = corrections.add_trial(run=run, user=contributor, kind="jump", frame=2201)
    assert play() == []
    assert "Presses set aside" not in client.get(run.get_absolute_url()).text
    corrections.remove_trial(run=run, user=contributor, number=number)
    page = text_of(client.get(review.approve(runs=[run], editor=editor).get_absolute_url()))
    assert "A running jump. 1 press set aside, at frame 2200." in page


def test_a_run_that_is_mostly_something_else_is_published_with_that_finding(client, contributor, editor):
    review.approve(runs=[measured(contributor, jumps(1), play=[RUNNING])], editor=editor)
    [finding] = client.get("/api/v1/findings/?cause=protocol").json()["results"]
    assert "much of it is running jumps" in finding["message"]
    assert 'id="cause-protocol"' in client.get("/method/").text


def test_advice_is_for_the_contributor_and_in_both_apis(client, contributor, editor):
    client.force_login(contributor)
    run = mixed(contributor, jumps(1) + presses("buffer", (1, 1, 2, 2), window=4))
    advice = client.get(f"/api/v1/runs/{run.pk}/").json()["result"]["pool"]["figures"]["buffer"]["advice"]
    assert advice["aim"] == "earlier"
    assert f"about {advice['presses']} more presses" in text_of(client.get(run.get_absolute_url()))

    page = text_of(client.get(review.approve(runs=[run], editor=editor).get_absolute_url()))
    assert "No limit was found" in page
    assert "more presses" not in page
    assert [row["advice"] for row in client.get("/api/v1/figures/?name=buffer").json()["results"]] == [
        advice
    ] * 2


def changing(user):
    """Trials 2 and 3 are seen to flip, and 4 is not."""
    early = presses("buffer", (1, 2, 3), window=4)
    seen = [replace(trial, is_flipped=True, landing=trial.input + 9) for trial in early[:2]]
    return mixed(user, [*jumps(1), *seen, early[2]], case="changing")


def left_out(run):
    return [trial.number for trial in pooling.pool_for(run).run(run.pk).trials if trial.left_out]


def test_a_flip_that_was_seen_needs_no_tick_and_stays_unticked_if_a_person_disagrees(client, contributor):
    client.force_login(contributor)
    run = changing(contributor)
    page = client.get(run.get_absolute_url())
    assert left_out(run) == [4]
    assert "1 trial is left out" in text_of(page)
    asked = [[flip.trial.number for flip in page.context[name]] for name in ("seen_flips", "unseen_flips")]
    assert asked == [[2, 3], [4]]

    client.post(f"/runs/{run.pk}/flips/", {"trials": [3, 4]})
    assert left_out(run) == [2]
    again = serial.load(Reading, run.analysis.reading | {"trials": [each.data for each in run.trials.all()]})
    outcomes.store_analysis(run, Measured("3", {}, again, 240.0, run.frames))
    assert left_out(Run.objects.get()) == [2]


def test_a_seen_flip_is_asked_about_once_its_landing_is_moved(contributor):
    run = changing(contributor)
    Run.objects.update(probe_data=run.probe_data | {"frames": 3600})
    corrections.set_value(run=run, user=contributor, number=2, event="landing", value=3005)
    assert left_out(run) == [2, 4]
