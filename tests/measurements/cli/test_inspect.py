import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from measurements.cli import inspect, measure
from measurements.engine import serial
from measurements.engine.setup import ButtonMark
from measurements.inspection.painter import CHARACTER, FramePainter
from tests.measurements.inspection.filmed import in_the_hand

NAME = "<img src=x onerror=alert(1)> & é"


def write_setup(path, setup):
    path.write_text(json.dumps(serial.dump(setup)))
    return str(path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the command has been run once, as a user would run it, with no POSIX modules to hand."""
    folder, (video, filmed) = tmp_path_factory.mktemp("inspect"), in_the_hand()
    shutil.copy(video, folder / f"{NAME}.mp4")
    write_setup(folder / "setup.json", filmed.setup)
    script = (
        "import os, sys; del os.EX_SOFTWARE; sys.modules.update(django=None, fcntl=None, resource=None);"
        "from hangtime.cli import main; main()"
    )
    arguments = ["inspect", "--setup", "setup.json", f"{NAME}.mp4", "--save-observation", "seen.json.gz"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert f"The report is in {NAME}.inspect.html" in done.stdout
    return folder


@pytest.fixture
def saved(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [str(folder / f"{NAME}.mp4"), "--observation", str(folder / "seen.json.gz")]


def test_the_report_stands_alone_in_a_browser(folder, new_page, check_accessibility):
    page, asked = new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((folder / f"{NAME}.inspect.html").as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.locator("h1").inner_text() == f"{NAME}.mp4"
    assert page.get_by_role("row", name="Air time").inner_text().split()[2] == "20"
    assert page.locator("h2").all_inner_texts() == [
        "The marks",
        "The display and the filming",
        "The refresh beat",
        "The button",
        "The track",
        "Event by event",
        "Rejected or set aside",
        "The setup",
    ]
    assert page.locator(".episode img").evaluate_all("all => all.map(img => img.naturalWidth)") == [512] * 12
    true = in_the_hand()[1].trials[0]
    assert abs(int(page.locator(".episode .close-ups strong").first.inner_text()) - true.input) <= 1
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    check_accessibility(page)


def test_a_refused_capture_gets_a_report_and_is_refused_again_once_saved(tmp_path, capsys):
    video, filmed = in_the_hand()
    setup = write_setup(
        tmp_path / "s.json", replace(filmed.setup, button=ButtonMark("travel", (2, 2, 12, 12)))
    )
    seen, report = str(tmp_path / "seen"), tmp_path / "why.html"
    assert (
        inspect.main([str(video), "--setup", setup, "--output", str(report), "--save-observation", seen]) == 2
    )
    said, html = capsys.readouterr().err, report.read_text()
    assert 'data-refusal="no_input"' in html and said.removeprefix("Not measured. ").strip() in html
    assert html.count("Take-off, at frame") == 2 and "raw change within the button's box" in html
    assert measure.main(["--observation", seen]) == 2
    assert capsys.readouterr().err == said


def test_what_is_no_video_gets_a_report_but_a_wrong_path_gets_none(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("letter.mp4").write_text("Dear editor")
    for name in ("letter.mp4", "absent.mp4"):
        assert inspect.main([name, "--setup", str(folder / "setup.json"), "--video", "drawn.mp4"]) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["letter.inspect.html", "letter.mp4"]
    assert 'data-refusal="unreadable"' in Path("letter.inspect.html").read_text()


def test_the_video_has_the_track_drawn_on_the_character(saved):
    filmed = in_the_hand()[1]
    apex = filmed.trials[1].apex
    assert inspect.main([*saved, "--frames", f"{apex - 5}-{apex + 4}", "--video", "drawn.mp4"]) == 0
    with av.open("drawn.mp4") as container:
        frames = [frame.to_ndarray(format="bgr24") for frame in container.decode(video=0)]
    assert len(frames) == 10
    picture = frames[5][: -FramePainter.PANEL_PX].astype(int)
    rows, columns = np.nonzero(np.abs(picture - CHARACTER).max(2) < 40)
    true = min(filmed.positions, key=lambda position: abs(position.frame - apex)).seen
    x, y = np.multiply(true, picture.shape[1] / 480)
    assert abs((columns.min() + columns.max()) / 2 - x) < 10 and 0 < y - rows.min() < 50
    assert f"of frames {apex - 5} to {apex + 4}" in Path(f"{NAME}.inspect.html").read_text()


def test_an_observation_alone_gives_the_charts(saved):
    assert inspect.main(saved[1:]) == 0
    html = Path("seen.json.inspect.html").read_text()
    assert re.findall(r"Trial \d: jump", html) == ["Trial 1: jump", "Trial 2: jump"]
    assert "Give the video too" in html and "data:image" not in html


@pytest.mark.parametrize(
    ("command", "flags", "words"),
    [
        (inspect, "--video in.mp4", "--video would overwrite the video"),
        (inspect, "--video link.mp4", "--video would overwrite the video"),
        (inspect, "--output hard.html", "the report would overwrite the setup"),
        (inspect, "--save-observation ./setup.json", "would overwrite the setup"),
        (inspect, "--save-observation a.mp4 --video a.mp4", "would overwrite --save-observation"),
        (inspect, "--output absent/", "there is no folder"),
        (inspect, "--video drawn.gif", "must end in .mp4"),
        (inspect, "--frames 9-3", "not a stretch of capture frames"),
        (measure, "--save-observation in.mp4", "would overwrite the video"),
        (measure, "--save-observation .", "must be a file"),
        (measure, "--save-setup setup.json", "--save-setup would overwrite the setup"),
        (measure, "--tried why.png", "must end in .jpg"),
        (measure, "--observation seen", "not allowed with"),
    ],
)
def test_bad_arguments_touch_nothing(tmp_path, monkeypatch, capsys, command, flags, words):
    monkeypatch.chdir(tmp_path)
    Path("in.mp4").write_text("video")
    Path("setup.json").write_text("setup")
    Path("link.mp4").symlink_to("in.mp4")
    Path("hard.html").hardlink_to("setup.json")
    with pytest.raises(SystemExit, match="2"):
        command.main(["in.mp4", "--setup", "setup.json", *flags.split()])
    assert words in capsys.readouterr().err
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["setup", "setup", "video", "video"]


def test_a_report_that_cannot_be_saved_is_not_put_down_to_the_capture(saved, tmp_path, capsys):
    assert inspect.main([*saved[1:], "--output", "n" * 300 + ".html"]) == 1
    assert "The report was not saved" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
