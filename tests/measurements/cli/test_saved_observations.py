import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import av
import pytest

from measurements.cli import inspect, measure
from measurements.engine import serial
from measurements.engine.observation import Contact, Display, Rejection
from tests.hangtime.operations.keep_release import RELEASES
from tests.measurements.inspection.filmed import in_the_hand, inspected


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder, (video, filmed) = tmp_path_factory.mktemp("saved"), in_the_hand()
    (folder / "setup.json").write_text(json.dumps(serial.dump(filmed.setup)))
    flags = ["--setup", str(folder / "setup.json"), "--save-observation", str(folder / "seen")]
    assert measure.main([str(video), *flags]) == 0
    return folder / "seen"


def test_it_gives_the_same_answer_without_a_decoder(saved, monkeypatch, capsys):
    video = str(in_the_hand()[0])
    capsys.readouterr()
    assert measure.main([video, "--setup", str(saved.with_name("setup.json")), "--json"]) == 0
    direct = capsys.readouterr().out
    monkeypatch.delattr(av, "open")
    for given in ([], [video]):
        assert measure.main([*given, "--observation", str(saved), "--json"]) == 0
        assert capsys.readouterr().out == direct


def test_another_video_is_not_taken_for_its_own(saved, tmp_path, capsys):
    (tmp_path / "other.mp4").write_bytes(in_the_hand()[0].read_bytes() + b"\0")
    assert (
        inspect.main([str(tmp_path / "other.mp4"), "--observation", str(saved), "--output", str(tmp_path)])
        == 2
    )
    assert "an observation of another video" in capsys.readouterr().err


def edited(change):
    def edit(packed):
        data = json.loads(gzip.decompress(packed))
        change(data, data["inspection"]["observation"])
        return json.dumps(data).encode()

    return edit


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda packed: packed[:-200], "is damaged"),
        (lambda packed: packed[:900] + bytes([packed[900] ^ 1]) + packed[901:], "is damaged"),
        (lambda packed: gzip.decompress(packed)[:-9], "is damaged"),
        (lambda _: b"", "is not an observation"),
        (lambda _: in_the_hand()[0].read_bytes(), "is not an observation"),
        (lambda _: b'{"protocol": "jump"}', "is not an observation"),
        (edited(lambda data, _: data.update(format=2, inspection=[])), "saved by a newer Hangtime"),
        (edited(lambda _, seen: seen.update(format=99, track=[])), "saved by a newer Hangtime"),
        (edited(lambda _, seen: seen.pop("contacts")), "missing required field `contacts`"),
        (edited(lambda _, seen: seen["track"]["dy"].pop()), "the track's dy has the wrong length"),
        (edited(lambda _, seen: seen.update(game_fps=0)), "no rate or size"),
        (edited(lambda _, seen: seen["contacts"][0].update(frame=10**6)), "outside the capture"),
        (edited(lambda data, _: data["inspection"].pop("observation")), "an observation or a refusal"),
    ],
)
def test_a_bad_file_is_refused_by_name(saved, tmp_path, capsys, spoil, words):
    (tmp_path / "bad").write_bytes(spoil(saved.read_bytes()))
    capsys.readouterr()
    assert measure.main(["--observation", str(tmp_path / "bad"), "--json"]) == 2
    refused = json.loads(capsys.readouterr().out)["refused"]
    assert refused["cause"] == "unreadable"
    assert words in refused["message"] and str(tmp_path / "bad") in refused["message"]


def test_another_engines_observation_says_so(saved, tmp_path, capsys):
    (tmp_path / "old").write_bytes(
        edited(lambda data, _: data.update(engine_version="0"))(saved.read_bytes())
    )
    assert measure.main(["--observation", str(tmp_path / "old")]) == 0
    assert "Engine 0 made this observation" in capsys.readouterr().err


@pytest.mark.parametrize(("run", "figure"), [(1, "air_time"), (3, "coyote"), (4, "buffer")])
def test_a_released_observation_reads(tmp_path, capsys, run, figure):
    database = RELEASES / "0.1.0-every-reply" / "data" / "hangtime.sqlite3"
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as rows:
        [text] = rows.execute(
            "SELECT observation FROM measurements_analysis WHERE run_id = ?", [run]
        ).fetchone()
    assert json.loads(text)["format"] == 1
    (tmp_path / "old.json").write_text(text)
    assert measure.main(["--observation", str(tmp_path / "old.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["figures"][figure]["trials"] >= 10
    assert inspect.main(["--observation", str(tmp_path / "old.json"), "--output", str(tmp_path)]) == 0
    html = (tmp_path / "old.inspect.html").read_text()
    assert "The beat was not kept" in html and "Trial 1: " in html


def test_the_tables_name_the_display_and_what_was_left_out(tmp_path, capsys):
    seen = inspected().observation
    last = seen.capture.frames - 1
    seen = replace(
        seen,
        setup=replace(seen.setup, protocol="buffer", case="none"),
        contacts=(*seen.contacts, Contact(last, seen.frame_times[-1] + 0.1, 0.002, None, None)),
        display=Display("crt"),
        rejected=(Rejection(5, "Only touched."), Rejection(9, "Only touched.")),
    )
    (tmp_path / "seen.json").write_text(json.dumps(serial.dump(seen)))
    assert measure.main(["--observation", str(tmp_path / "seen.json")]) == 0
    text = capsys.readouterr().out
    assert "The game was shown on a CRT." in text
    assert f"Press at frame {last}, set aside: The video ends before" in text
    assert "Movement at frames 5, 9, rejected: Only touched." in text
