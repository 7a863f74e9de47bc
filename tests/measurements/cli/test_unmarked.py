"""`measure` and `inspect` with marks left out, and what they say of a mixed run."""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from measurements.cli import inspect, measure
from measurements.engine import serial
from measurements.engine.setup.file import read_setup, setup_from_mapping
from measurements.inspection.saved import read_saved, write_saved
from tests.clips import clip
from tests.measurements.engine.video import clips

WITHOUT_DJANGO = (
    "import sys; sys.modules.update(django=None, fcntl=None, resource=None);"
    "from hangtime.cli import main; main()"
)


def mixed():
    return clip("mixed", acts=("jump", "running_jump", "buffer 3", "creep", "coyote 7"))


def twins():
    return clip(trials=2, twin=True)


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "mkstemp", partial(tempfile.mkstemp, dir=folder))
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the command has been run once with no setup, as a user would run it."""
    folder = tmp_path_factory.mktemp("unmarked")
    flags = ["--save-setup", "setup.json", "--save-observation", "seen", "--tried", "tried.jpg"]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_DJANGO, "measure", str(mixed()[0]), *flags],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    (folder / "said").write_text(done.stdout)
    return folder


def answer(capsys, *arguments, status=0):
    capsys.readouterr()
    assert measure.main([*map(str, arguments), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_the_setup_that_was_found_is_printed_saved_and_in_the_json(folder, capsys):
    said, found = (folder / "said").read_text(), answer(capsys, "--observation", folder / "seen")
    assert "Hangtime found the screen, the button, the character and the game's rate." in said
    assert found["found"] == ["screen", "button", "character", "game_fps"]
    printed = said[said.index("{") : said.index("\n}") + 2]
    used = read_saved(folder / "seen").observation.setup
    assert used.protocol == "mixed"
    assert read_setup(printed.encode()) == read_setup((folder / "setup.json").read_bytes()) == used
    assert setup_from_mapping(found["setup"]) == used
    assert Image.open(folder / "tried.jpg").format == "JPEG"


def test_the_saved_setup_gives_the_same_figures(folder, capsys):
    first = answer(capsys, "--observation", folder / "seen")
    again = answer(capsys, mixed()[0], "--setup", folder / "setup.json")
    assert (again["found"], again["setup"], again["figures"]) == ([], first["setup"], first["figures"])


def test_marks_that_are_given_are_kept(capsys):
    video, filmed = clip(trials=2)
    given = serial.dump(filmed.setup) | {"variant": "Léa"}
    del given["button"], given["game_fps"]
    Path("part.json").write_text(json.dumps(given))
    assert (
        inspect.main([str(video), "--setup", "part.json", "--output", "r.html", "--save-setup", "all"]) == 0
    )
    for text in (capsys.readouterr().out, Path("r.html").read_text()):
        assert "Hangtime found the button and the game's rate." in text
    used = serial.dump(read_setup(Path("all").read_bytes()))
    assert given.items() <= used.items() and used["game_fps"] == 60


def test_the_text_has_every_kind_of_trial_with_play_motion_and_advice(folder, capsys):
    said = " ".join((folder / "said").read_text().split())
    assert re.search(r"buffer \d+ 3 accepted", said) and re.search(r"coyote \d+ 7 refused", said)
    assert "Air time 20 " in said and "is a creep off the ledge" in said
    assert re.search(r"Press at frame \d+, set aside: A running jump", said)
    assert re.search(r"Coyote: .* Press a little earlier .* about \d+ more presses\. Buffer:", said)
    motion = answer(capsys, "--observation", folder / "seen")["motion"]
    assert {"jump_height", "ledge_speed"} <= motion.keys()
    for name, true in motion.items():
        row = re.search(rf"(?i){name.replace('_', ' ')} ([\d.]+) ([\d.]+) {true['unit']} \d", said)
        assert 0.98 * true["min"] < float(row[1]) <= true["min"] <= true["max"] <= float(row[2])


@pytest.mark.parametrize("command", [measure, inspect])
def test_the_plot_and_the_report_have_them_too(folder, command):
    flags = ["--plot", "out.svg"] if command is measure else ["--output", "out.html"]
    assert command.main(["--observation", str(folder / "seen"), *flags]) == 0
    text = Path(flags[1]).read_text()
    trials = ("Coyote window", "Jump buffer") if command is measure else ("coyote press", "buffer press")
    for words in (*trials, "A running jump", "Jump height", "screen heights", "Press a little earlier"):
        assert words in text


@pytest.mark.parametrize(
    ("engine", "words"),
    [({}, "the screen's top or foot is out of shot"), ({"engine_version": "2"}, "this observation lacks")],
)
def test_motion_that_has_no_unit_is_explained(folder, capsys, engine, words):
    saved = read_saved(folder / "seen")
    inspection = replace(saved.inspection, observation=replace(saved.observation, screen_height=None))
    write_saved(replace(saved, inspection=inspection, **engine), Path("seen"))
    assert measure.main(["--observation", "seen"]) == inspect.main(["--observation", "seen"]) == 0
    for text in (" ".join(capsys.readouterr().out.split()), Path("seen.inspect.html").read_text()):
        assert words in text and "Jump height" not in text


def test_a_file_saved_before_marks_were_found_still_opens(folder, capsys):
    data = json.loads(gzip.decompress((folder / "seen").read_bytes()))
    del data["sought"], data["tried"], data["inspection"]["observation"]["screen_height"]
    Path("old").write_text(json.dumps(data))
    old = answer(capsys, "--observation", "old")
    assert (old["found"], old["motion"], old["figures"]["air_time"]["min"]) == ([], {}, 20)


def test_twins_are_refused_with_a_picture(temporary, capsys):
    video = str(twins()[0])
    refused = answer(capsys, video, "--save-observation", "seen", "--save-setup", "none", status=2)["refused"]
    assert refused["cause"] == "no_character" and refused["picture"] in refused["message"]
    assert list(temporary.iterdir()) == [Path(refused["picture"])]
    assert Image.open(refused["picture"]).format == "JPEG" and not Path("none").exists()

    flags = ["--observation", "seen", "--tried", "why.jpg", "--output", "why.html", "--video", "drawn.mp4"]
    assert inspect.main([video, *flags]) == 2
    said, html = capsys.readouterr().err, Path("why.html").read_text()
    assert "Two things on the screen" in said and said.endswith("what was tried is in why.jpg\n")
    assert "drawn.mp4 was not written" in said
    assert Path("why.jpg").read_bytes() == Path(refused["picture"]).read_bytes()
    assert 'data-refusal="no_character"' in html and "data:image/jpeg" in html
    assert html.count("<td>jumps</td>") == 2
    assert "picture" not in answer(capsys, "--observation", "seen", status=2)["refused"]

    lost = answer(capsys, video, "--observation", "seen", "--tried", "n" * 300 + ".jpg", status=2)["refused"]
    assert lost["cause"] == "no_character" and "picture" not in lost


def test_a_video_with_no_game_is_refused_with_a_picture(capsys):
    Path("empty.json").write_text("{}")
    video = clips.write(Path("blank.mp4"), 12)
    refused = answer(capsys, video, "--setup", "empty.json", "--tried", "why.jpg", status=2)["refused"]
    assert (refused["cause"], refused["picture"]) == ("no_character", "why.jpg")
    assert Image.open("why.jpg").format == "JPEG"


def test_a_refusal_before_the_search_leaves_no_picture(temporary, capsys):
    Path("letter.mp4").write_text("Dear editor")
    Path("far.json").write_text('{"character": {"frame": 99999, "box": [9, 9, 9, 9]}}')
    for cause, arguments in (
        ("unreadable", ["letter.mp4"]),
        ("bad_setup", [twins()[0], "--setup", "far.json"]),
    ):
        refused = answer(capsys, *arguments, status=2)["refused"]
        assert (refused["cause"], "picture" in refused) == (cause, False)
    assert not list(temporary.iterdir())
