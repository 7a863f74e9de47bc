"""Each kind of corrected value has a field of its own, and `frame` still stands for any."""

import pytest

from tests.support.runs import jumps, measured, presses

FIELDS = ("capture_frame", "anticipation", "accepted", "speed")


@pytest.fixture
def correct(client, contributor):
    run = measured(contributor, [*jumps(1), *presses("coyote", [1], window=4, speed=0.3)], protocol="coyote")
    client.force_login(contributor)
    path = f"/api/v1/runs/{run.pk}/corrections/"
    return lambda **change: client.post(path, {"action": "move"} | change, content_type="application/json")


@pytest.mark.parametrize("as_frame", [False, True])
@pytest.mark.parametrize(
    ("trial", "event", "field", "value", "number", "engines"),
    [
        (1, "landing", "capture_frame", 120, 120, 116),
        (1, "anticipation", "anticipation", 2, 2, 0),
        (2, "accepted", "accepted", False, 0, True),
        (2, "speed", "speed", 0.29, 29, 0.3),
    ],
)
def test_a_value_is_taken_and_given_in_its_own_field(
    correct, as_frame, trial, event, field, value, number, engines
):
    run = correct(trial=trial, event=event, **({"frame": number} if as_frame else {field: value})).json()
    [applied], [logged] = run["result"]["trials"][trial - 1]["corrections"], run["corrections"]
    assert (applied["frame"], logged["value"]) == (number, number)
    for reply in (applied, logged):
        assert {name: reply[name] for name in FIELDS} == dict.fromkeys(FIELDS) | {field: value}
        assert reply[f"engine_{field}"] == engines


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"trial": 1, "event": "landing", "speed": 1.2}, "capture_frame"),
        ({"trial": 1, "event": "landing", "capture_frame": 120, "frame": 120}, "capture_frame"),
        ({"trial": 1, "event": "landing", "capture_frame": 99_999}, "capture_frame"),
        ({"trial": 2, "event": "speed", "capture_frame": 30}, "speed"),
        ({"trial": 2, "event": "speed", "speed": 0.001}, "speed"),
        ({"trial": 2, "event": "speed", "speed": "NaN"}, "speed"),
        ({"trial": 2, "event": "accepted", "frame": 2}, "frame"),
        ({"action": "add", "accepted": True}, "capture_frame"),
    ],
)
def test_a_value_in_the_wrong_field_or_out_of_range_is_refused(correct, change, field):
    assert list(correct(**change).json()["errors"]) == [field]


def test_a_windows_part_has_the_read_apis_name_and_its_old_one(correct):
    pool = correct(trial=1, event="anticipation", anticipation=0).json()["result"]["pool"]
    [part] = pool["figures"]["coyote"]["parts"]
    assert part["part"] == part["label"] != ""
