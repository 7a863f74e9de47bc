import json
import subprocess
import sys

import pytest
from PIL import Image

from measurements.cli.measure import main
from measurements.engine import serial
from tests.clips import clip


@pytest.fixture
def filmed_with_setup(tmp_path):
    def make(*script, **options):
        path, filmed = clip(*script, **options)
        (tmp_path / "setup.json").write_text(json.dumps(serial.dump(filmed.setup)))
        return [str(path), "--setup", str(tmp_path / "setup.json")], filmed

    return make


def test_json_needs_no_database(filmed_with_setup, tmp_path):
    arguments, filmed = filmed_with_setup()
    command = [sys.executable, "-m", "hangtime", "measure", *arguments, "--json"]
    done = subprocess.run(
        command, capture_output=True, text=True, env={"HANGTIME_DATA": str(tmp_path / "data")}
    )
    assert (done.returncode, done.stderr, (tmp_path / "data").exists()) == (0, "", False)
    answer = json.loads(done.stdout)
    assert answer["capture"]["frames"] == len(filmed.times)
    assert [trial["kind"] for trial in answer["trials"]] == ["jump"] * 10
    assert {"status": "exact", "min": 20, "max": 20}.items() <= answer["figures"]["air_time"].items()


def test_the_table_and_the_plot(filmed_with_setup, tmp_path, capsys):
    arguments, _ = filmed_with_setup(taps=4)
    assert main([*arguments, "--plot", str(tmp_path / "heights.png")]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Apex hold 2 33 exact 10" in rows
    assert any(row.startswith("Air time 14–20") and "disagree" in row for row in rows)
    assert any(row.startswith("Finding (hold_length)") for row in rows)
    assert Image.open(tmp_path / "heights.png").width == 1350


def test_a_window_shows_its_uncorrected_count(filmed_with_setup, capsys):
    assert main(filmed_with_setup("buffer")[0]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Buffer 4 67 exact 10" in text and "Seen on camera" in text


@pytest.mark.parametrize(
    ("video", "setup", "cause"),
    [(b"", None, "unreadable"), (b"not a video", None, "unreadable"), (None, b"{", "bad_setup")],
)
def test_refusals(filmed_with_setup, tmp_path, capsys, video, setup, cause):
    arguments, _ = filmed_with_setup(trials=3)
    for at, content in ((0, video), (2, setup)):
        if content is not None:
            (tmp_path / "bad").write_bytes(content)
            arguments[at] = str(tmp_path / "bad")
    assert main([*arguments, "--json"]) == 2
    refused = json.loads(capsys.readouterr().out)["refused"]
    assert main(arguments) == 2
    assert (refused["cause"], capsys.readouterr().err) == (cause, f"Not measured. {refused['message']}\n")


@pytest.mark.parametrize(("at", "cause"), [(0, "unreadable"), (2, "bad_setup")])
def test_a_missing_file_is_named(filmed_with_setup, tmp_path, capsys, at, cause):
    arguments, _ = filmed_with_setup(trials=3)
    arguments[at] = str(tmp_path / "absent")
    assert main([*arguments, "--json"]) == 2
    assert json.loads(capsys.readouterr().out)["refused"]["cause"] == cause


def test_a_plot_that_cannot_be_saved_is_refused_before_measuring(capsys):
    with pytest.raises(SystemExit):
        main(["clip.mp4", "--setup", "setup.json", "--plot", "heights.doc"])
    assert "must end in .png" in capsys.readouterr().err
