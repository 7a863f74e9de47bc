import io
from dataclasses import replace

import numpy as np
from PIL import Image

from measurements.engine.observation import Display, Rejection, TimeFault
from measurements.engine.results import SetAside
from measurements.engine.trace import BeatTrace, Trace
from measurements.engine.trials import read_trials
from measurements.inspection.episodes import MOST_SHOWN, choose_shown, list_episodes
from measurements.inspection.frame_chart import COLUMNS, FrameChart
from measurements.inspection.markup import as_html
from measurements.inspection.pictures import InspectionPictures, MarkedFrame
from measurements.inspection.record import Inspection
from measurements.inspection.sections import EvidenceSections
from tests.measurements.engine.games import Game


def played(jumps, **changes):
    observation = Game(1).play_jumps(jumps).observation("jump")
    button = tuple(np.random.default_rng(1).integers(0, 100, observation.capture.frames).tolist())
    observation = replace(observation, button=button, **changes)
    return Inspection(observation.setup, Trace(), observation), read_trials(observation)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def test_everything_set_aside_is_listed_with_its_reason_as_text():
    inspection, reading = played(
        2,
        rejected=(Rejection(40, "Too <brief>."),),
        time_faults=(TimeFault("gap", 0.5, 0.6, 6),),
        display=Display("crt"),
    )
    reading = replace(reading, play=(SetAside(70, "no_jump", "No jump followed."),))
    element = EvidenceSections(inspection, reading, InspectionPictures(), viewer="/viewer/").element()
    assert "40 Movement rejected Too <brief>. 70 Press set aside No jump followed." in words(element)
    assert "The file has no frames here. A count across it may be out by 6 frames." in words(element)
    assert "Display A CRT" in words(element)
    html = as_html(element)
    assert "<brief>" not in html and 'href="/viewer/#frame=70"' in html and "style=" not in html


def test_ten_minutes_make_a_page_of_bounded_size():
    inspection, reading = played(520, rejected=tuple(Rejection(90 * n, "Touched.") for n in range(1, 1200)))
    assert inspection.trace.frame_times[-1] > 600
    element = EvidenceSections(inspection, reading, InspectionPictures()).element()
    assert len(as_html(element)) < 1_000_000
    assert "These are 40 of 1,719" in words(element) and "the first 1,000 of 1,199" in words(element)
    shown = choose_shown(list_episodes(inspection.trace, reading))
    assert len(shown) == MOST_SHOWN and sum(bool(episode.trial) for episode in shown) >= MOST_SHOWN / 2


def test_a_doubtful_trial_is_shown_however_late_it_comes():
    inspection, reading = played(50)
    last = replace(reading.trials[-1], slack={"landing": (0, 1)})
    reading = replace(reading, trials=(*reading.trials[:-1], last))
    text = words(EvidenceSections(inspection, reading, InspectionPictures()).element())
    assert f"Trial 50: jump, at frame {last.input}, in doubt" in text
    assert "The landing may be any of 2 game frames." in text and "Trial 49" not in text


def test_a_beat_that_failed_its_check_is_not_quoted_as_found():
    measured, _ = played(1)
    trace = replace(measured.trace, beat=BeatTrace(1 / 60, (9,) * 50, (1,) * 50), button=(), contacts=())
    text = words(EvidenceSections(Inspection(measured.setup, trace), None, InspectionPictures()).element())
    assert "could not rely on one" in text and "keeps to a beat" not in text


def test_a_mark_beyond_the_picture_stays_in_view():
    setup, jpeg = played(1)[0].setup, io.BytesIO()
    Image.new("RGB", (32, 18)).save(jpeg, "JPEG")
    pictures = InspectionPictures(MarkedFrame(0, 320, 180, jpeg.getvalue()))
    element = EvidenceSections(Inspection(setup, Trace()), None, pictures).element()
    assert element.find(".//svg").get("viewBox") == "0 0 640 360"


def test_a_crowded_line_keeps_a_spike_of_one_frame():
    values = np.zeros(150_000)
    values[75_001] = 1
    chart = FrameChart(range(len(values)), 0, 1, height=112)
    chart.line(np.arange(len(values)), values, "signal")
    path = chart.figure("Spike", {}).find(".//path").get("d")
    assert path.count("L") <= 2 * (COLUMNS + 1) and path.count(" 6.0") == 1 and "L500 6.0" in path
