"""How far and how fast, from a run's trials to every place where readers meet it."""

import io
import zipfile
from dataclasses import replace

import pytest

from measurements.charts.motion import DisplayQuantity
from measurements.engine import results
from measurements.services import corrections, pooling, review
from measurements.snapshot import formats, values
from tests.measurements.public.test_downloads import rows, unpacked
from tests.support.pages import text_of
from tests.support.runs import jumps, measured

pytestmark = pytest.mark.django_db

HEIGHTS = ((0.2712, 0.2751), (0.2705, 0.2748), (0.3, 0.31))
POOLED = {"min": 0.2705, "max": 0.2751, "unit": "screen heights", "trials": 2}


@pytest.fixture
def run(contributor):
    trials = [
        replace(jump, motion={"jump_height": span}) for jump, span in zip(jumps(3), HEIGHTS, strict=True)
    ]
    return measured(contributor, trials, protocol="mixed")


def height(run):
    return vars(pooling.pool_for(run).result.motion["jump_height"])


def test_the_stored_units_are_the_engines():
    assert values.MOTION_UNITS == results.MOTION_UNITS


def test_bounds_are_rounded_outwards():
    assert DisplayQuantity("gravity_up", 9.9999, 1234.5, "", 1).bounds == "9.99 to 1240"


def test_a_trial_that_was_moved_or_left_out_lends_no_motion(run, contributor):
    third = {"run": run, "user": contributor, "number": 3}
    rise = pooling.replayed(run).trial(3).measured.rise
    corrections.set_value(**third, event="rise", value=rise)  # only confirms it
    assert height(run) == POOLED | {"max": 0.31, "trials": 3}
    corrections.set_value(**third, event="rise", value=rise + 4)
    assert (height(run), pooling.replayed(run).trial(3).measured.motion) == (POOLED, {})
    corrections.reset_value(**third, event="rise")
    assert height(run)["trials"] == 3
    corrections.leave_out(**third, reason="Off a spring.")
    assert height(run) == POOLED


def test_motion_is_on_every_page_and_in_every_reply_and_file(client, run, editor, tmp_path):
    corrections.leave_out(run=run, user=editor, number=3, reason="Off a spring.")
    client.force_login(editor)
    shown = "0.270 to 0.276 screen heights"
    assert shown in text_of(client.get(f"/review/{run.configuration_id}/?run={run.pk}"))
    result = client.get(f"/api/v1/runs/{run.pk}/").json()["result"]
    assert result["pool"]["motion"] == {"jump_height": POOLED}
    assert result["trials"][0]["motion"] == {"jump_height": [0.2712, 0.2751]}

    publication = review.approve(runs=[run], editor=editor)
    page = publication.get_absolute_url()
    assert shown in text_of(client.get(page))
    embed = text_of(client.get(f"/embed/?of={run.configuration_id}&figures=jump_height gravity_up"))
    assert f"Jump height {shown} Gravity on the way up Not measured" in embed

    [row] = client.get("/api/v1/motion/?name=jump_height").json()["results"]
    [variant] = client.get(f"/api/v1/publications/{publication.pk}/").json()["variants"]
    assert POOLED.items() <= variant["motion"]["jump_height"].items() <= row.items()
    assert client.get("/api/v1/trials/").json()["results"][0]["motion"] == result["trials"][0]["motion"]

    files = unpacked(client.get(f"{page}package.zip"), tmp_path)
    assert files["motion.csv"] == client.get("/api/v1/motion/?format=csv").content
    assert [(each["number"], each["max"], each["left_out"]) for each in rows(files["trial-motion.csv"])] == [
        ("1", "0.2751", ""),
        ("2", "0.2748", ""),
        ("3", "0.31", "Off a spring."),
    ]
    method = client.get("/method/").text
    assert [name for name in values.MOTION_UNITS if f'id="{name}"' not in method] == []

    review.withdraw(publication=publication, editor=editor, notice="The wrong game.")
    assert client.get("/api/v1/motion/?versions=all").json()["results"] == []


def test_a_version_in_an_older_format_gains_no_file_and_no_field(client, contributor, editor, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(formats, "FORMAT", 2)
        page = review.approve(runs=[measured(contributor, jumps())], editor=editor).get_absolute_url()
    for name in ("publications", "figures", "trials"):
        reply = client.get(f"/api/v1/{name}/").text
        assert "motion" not in reply
        assert "advice" not in reply
    assert client.get(f"{page}motion.csv").status_code == 404
    for address in (f"{page}package.zip", "/collection/package.zip"):
        with zipfile.ZipFile(io.BytesIO(client.get(address).getvalue())) as package:
            assert "motion.csv" not in package.namelist()
            assert b"mixed" not in package.read("README.txt")
