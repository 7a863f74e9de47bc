import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from measurements.cli.probe import main
from measurements.engine import serial
from measurements.engine.video import limits
from measurements.engine.video.probe import probe
from measurements.engine.video.report import Probe
from tests.measurements.engine.video import clips


@pytest.fixture
def slowed(tmp_path):
    times = np.delete(np.arange(48), [10, 30, 31]) / 30
    return str(
        clips.write(tmp_path / "a.mp4", times=times, prepare=lambda track: track.set_display_rotation(90))
    )


def test_json_from_the_real_command_loads_as_a_probe(slowed):
    command = [sys.executable, "-m", "hangtime", "probe", slowed, "--json", "--capture-fps", "240"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, check=True)
    found = json.loads(done.stdout)
    assert [found[name] for name in ("frames", "rotation", "capture_fps", "usable")] == [45, 90, 240, True]
    assert serial.load(Probe, found) == probe(Path(slowed), capture_fps=240)
    assert done.stderr == b""


def test_text(slowed, capsys):
    assert main([slowed, "--capture-fps", "240"]) == 0
    table, verdict = capsys.readouterr().out.split("\n\n")
    assert table.splitlines() == [
        "Format          MP4/MOV, h264",
        "Picture         64 × 128",
        "Rotation        90° anticlockwise",
        "Frames          45",
        "Length          0.20 s of capture",
        "Container rate  30 fps",
        "Capture rate    240 fps, as stated",
        "Gaps            3 missing, after frames 9, 28",
    ]
    assert verdict.startswith("Usable. Slow motion")


def test_an_unusable_video_is_still_reported(slowed, capsys, monkeypatch):
    assert main([slowed]) == 0
    text = capsys.readouterr().out
    assert "give it with --capture-fps" in text and "Not usable. This video plays at 30 fps" in text
    main([slowed, "--capture-fps", "240", "--game-fps", "120"])
    assert "needs 480 fps" in capsys.readouterr().out
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    assert main([slowed]) == 0
    text = capsys.readouterr().out
    assert "Not usable. This file is over the limit" in text and "Frames" not in text


def test_what_is_no_video_exits_2(tmp_path, capsys):
    (tmp_path / "a.mp4").touch()
    assert main([str(tmp_path / "a.mp4")]) == 2
    assert capsys.readouterr() == ("", "Not usable. The file is empty. Copy it from the camera again.\n")
    assert main([str(tmp_path / "a.mp4"), "--json"]) == 2
    found = json.loads(capsys.readouterr().out)
    assert (found["usable"], found["refused"]["cause"]) == (False, "unreadable")


def test_a_failing_disk_gives_no_traceback(slowed, capsys, monkeypatch):
    class Failing(io.FileIO):
        def read(self, *_):
            raise OSError(5, "Input/output error")

    monkeypatch.setattr("measurements.engine.video.source._open_path", Failing)
    assert main([slowed]) == 2
    assert "Input/output error" in capsys.readouterr().err


@pytest.mark.parametrize("rate", ["0", "nan", "fast"])
def test_a_rate_that_is_no_rate(slowed, capsys, rate):
    with pytest.raises(SystemExit, match="2"):
        main([slowed, "--capture-fps", rate])
    assert "is not a frame rate" in capsys.readouterr().err
