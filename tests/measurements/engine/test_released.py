"""Observations that engine 1 stored still open, and give their figures."""

import json
import sqlite3
from contextlib import closing

from measurements.engine import serial
from measurements.engine.agreement import agree
from measurements.engine.observation import Observation
from measurements.engine.results import Reading
from measurements.engine.trials import read_trials
from tests.support.site import ROOT

STORED = ROOT / "tests/hangtime/operations/releases/0.1.0-every-reply/data/hangtime.sqlite3"


def figures(reading):
    return {
        name: (figure.status, figure.min, figure.max) for name, figure in agree([reading]).figures.items()
    }


def test_a_stored_observation_gives_the_figures_that_it_gave():
    with closing(sqlite3.connect(f"{STORED.as_uri()}?immutable=1", uri=True)) as database:
        runs = database.execute(
            "SELECT run_id, observation, reading FROM measurements_analysis WHERE NOT by_hand"
        )
        protocols = set()
        for run, observation, reading in runs.fetchall():
            trials = database.execute(
                "SELECT data FROM measurements_trial WHERE run_id = ? ORDER BY number", [run]
            )
            then = serial.load(
                Reading, json.loads(reading) | {"trials": [json.loads(row[0]) for row in trials]}
            )
            stored = serial.load(Observation, json.loads(observation))
            assert stored.format == 1 and figures(read_trials(stored)) == figures(then)
            protocols.add(then.protocol)
    assert protocols == {"jump", "coyote", "buffer"}
