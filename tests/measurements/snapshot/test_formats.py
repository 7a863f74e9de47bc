"""A publication's stored text, which must open for good."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from measurements.models import Publication
from measurements.services import corrections, review
from measurements.snapshot import formats
from measurements.snapshot.values import StoredFinding, TrialValue
from tests.hangtime.operations.keep_release import RELEASES
from tests.measurements.public import samples
from tests.support.runs import jumps, measured


def released(number):
    path = RELEASES / "0.1.0-every-reply" / "data" / "hangtime.sqlite3"
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(
            "SELECT content FROM measurements_publication WHERE id = ?", [number]
        ).fetchone()[0]


def paths(value, path=""):
    if isinstance(value, dict):
        named = path.endswith((".figures", ".counts", ".slack"))
        return {
            found for key, each in value.items() for found in paths(each, f"{path}.{'*' if named else key}")
        }
    if isinstance(value, list):
        return {path}.union(*(paths(each, path) for each in value))
    return {path}


def test_format_1_gives_each_kind_of_correction_its_own_field():
    [pool] = formats.decode(released(2)).pools
    found = {c.event: c for run in pool.runs for trial in run.trials for c in trial.corrections}
    assert found["landing"].corrected.capture_frame == found["landing"].engine.capture_frame + 4
    assert {event: found[event].corrected for event in ("anticipation", "accepted", "speed")} == {
        "anticipation": TrialValue(anticipation=1),
        "accepted": TrialValue(accepted=False),
        "speed": TrialValue(speed=0.29),
    }


def test_format_1_keeps_its_parts_and_entered_bounds():
    pool = formats.decode(released(3)).pools[0]
    assert [part.part for part in pool.result.figures["coyote"].parts] == ["slow", "fast"]
    assert [(entry.min, entry.max) for entry in pool.entered if entry.figure == "rise_to_apex"] == [(14, 16)]


@pytest.mark.parametrize("number", range(1, 7))
def test_a_snapshot_is_the_same_in_either_format(number):
    snapshot = formats.decode(text := released(number))
    assert formats.decode(formats.encode(snapshot)) == snapshot
    assert (formats.format_of(text), formats.format_of(formats.encode(snapshot))) == (1, formats.FORMAT)


def test_no_stored_field_is_renamed_or_lost_without_a_new_format():
    stored = [json.loads(formats.encode(formats.decode(released(number))))["snapshot"] for number in (2, 3)]
    listed = Path(__file__).with_name(f"format-{formats.FORMAT}.txt").read_text().split()
    assert set(listed) - paths(stored) == set()


def test_a_newer_format_is_refused_in_words():
    with pytest.raises(ValueError, match="format 99, which needs a newer Hangtime"):
        formats.decode('{"format": 99, "snapshot": {}}')


@pytest.mark.django_db
def test_what_could_not_be_read_back_is_not_published():
    pool = samples.pool(samples.jump_only())
    pool = replace(pool, result=replace(pool.result, findings=(StoredFinding("gremlins", "Odd."),)))
    with pytest.raises(msgspec.ValidationError, match="gremlins"):
        samples.freeze(samples.snapshot("Leap", [pool]))
    assert not Publication.objects.exists()


def test_a_new_publications_files_have_the_new_fields(client, contributor, editor):
    run = measured(contributor, jumps())
    corrections.apply(run=run, user=editor, action="move", trial=1, event="anticipation", anticipation=0)
    page = review.approve(runs=[run], editor=editor).get_absolute_url()
    row = next(csv.DictReader(io.StringIO(client.get(f"{page}trials.csv").text)))
    [correction] = json.loads(row["corrections"])
    assert (correction["anticipation"], correction["capture_frame"], correction["frame"]) == (0, None, 0)
