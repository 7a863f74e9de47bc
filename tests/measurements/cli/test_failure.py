"""A fault in Hangtime is never put down to the user's file."""

import errno
import json

import av
import pytest

from measurements.cli import inspect, measure, probe
from measurements.engine.video import container
from tests.measurements.engine.video import clips

SETUP = {
    "protocol": "jump",
    "game_fps": 60,
    "screen": [[2, 2], [120, 2], [120, 50], [2, 50]],
    "button": {"indicator": "travel", "box": [100, 52, 10, 10]},
    "character": {"frame": 0, "box": [30, 20, 12, 16]},
}


@pytest.fixture(params=["probe", "measure"])
def command(request, tmp_path):
    """Runs on a sound video."""
    video = str(clips.write(tmp_path / "a.mp4", 12))
    (tmp_path / "setup.json").write_text(json.dumps(SETUP))
    if request.param == "probe":
        return lambda *more: probe.main([video, *more])
    return lambda *more: measure.main([video, "--setup", str(tmp_path / "setup.json"), *more])


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize(
    "error",
    [TypeError("unexpected keyword"), ImportError("no libGL"), FileNotFoundError(2, "No such file", "lost")],
)
def test_an_error_in_our_code_is_owned_up_to(command, error, monkeypatch, capsys):
    monkeypatch.setattr(av, "open", raising(error))
    assert command() == 70
    said = capsys.readouterr()
    assert said.out == ""
    assert "a fault in Hangtime itself, and not in your file" in said.err
    assert f"{type(error).__name__}: {error} (measurements/engine/video/container.py:" in said.err
    assert "Traceback" not in said.err and "camera" not in said.err

    assert command("--json") == 70
    assert json.loads(capsys.readouterr().out) == {"fault": {"message": said.err.strip()}}


@pytest.mark.parametrize(
    ("guards", "option"), [("DEMUXER_GUARDS", "format_whitelist"), ("DECODER_GUARDS", "codec_whitelist")]
)
def test_a_call_that_ffmpeg_rejects_is_not_taken_for_damage(command, guards, option, monkeypatch, capsys):
    monkeypatch.setitem(getattr(container, guards), option, "renamed")
    assert command() == 70
    assert "cannot read a sound video either" in capsys.readouterr().err


@pytest.mark.parametrize("error", [MemoryError(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_shortage_is_put_down_to_the_computer(command, error, monkeypatch, capsys):
    monkeypatch.setattr(av, "open", raising(error))
    assert command() == 70
    assert "Your file is not at fault" in capsys.readouterr().err


def test_inspect_owns_up_too_and_writes_no_report(tmp_path, monkeypatch, capsys):
    video = clips.write(tmp_path / "a.mp4", 12)
    (tmp_path / "setup.json").write_text(json.dumps(SETUP))
    monkeypatch.setattr(av, "open", raising(TypeError("unexpected keyword")))
    assert (
        inspect.main([str(video), "--setup", str(tmp_path / "setup.json"), "--output", str(tmp_path)]) == 70
    )
    assert "a fault in Hangtime itself, and not in your file" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.html"))
