"""The video shows what the truth says it does."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import av
import numpy as np
import pytest

from measurements.simulator.film import Camera, film
from tests.clips import clip
from tests.measurements.simulator.pictures import progress, timestamps


def crops(path, box):
    x, y, width, height = box
    with av.open(str(path)) as container:
        frames = container.decode(video=0)
        return np.array([f.to_ndarray(format="gray")[y : y + height, x : x + width] for f in frames], float)


@pytest.mark.parametrize("game_fps", [60, 30])
def test_the_picture_is_half_changed_at_the_true_rise(game_fps):
    path, filmed = clip(trials=3, game_fps=game_fps, animated=False, fps=480, size=(320, 240), crf=12)
    x, y, width, height = filmed.setup.character.box
    pictures = crops(path, (x, y - 10, width, height + 12))
    frames_a_refresh = 480 // game_fps
    for trial in filmed.trials:
        shown = progress(pictures, trial.input, trial.rise + frames_a_refresh * 2 // 3)
        assert shown[trial.rise - 1] < 0.55
        assert shown[trial.rise] > 0.45


def test_responses_fill_one_period_after_the_delay():
    _, filmed = clip()
    responses = [trial.response_ms * filmed.game_fps / 1000 for trial in filmed.trials]
    # The risen character stands a little higher on the screen, where painting comes sooner.
    assert min(responses) == pytest.approx(2.55, abs=0.03)
    assert max(responses) == pytest.approx(3.45, abs=0.03)


def test_the_button_bottoms_out_at_the_input_and_not_at_a_touch():
    path, filmed = clip(trials=3, touches=2)
    pictures = crops(path, filmed.setup.button.box)
    down = pictures[filmed.trials[0].input + 8]
    from_bottom = np.abs(pictures - down).mean(axis=(1, 2)) / np.abs(pictures[0] - down).mean()
    assert len(filmed.touches) == 2
    assert all(0.25 < from_bottom[frame] < 0.8 for frame in filmed.touches)
    for trial in filmed.trials:
        assert from_bottom[trial.input : trial.release].max() < 0.15
        assert from_bottom[trial.input - 2] > 0.25


def test_the_lamp_lights_at_the_input():
    path, filmed = clip(trials=3, indicator="light")
    lit = progress(crops(path, filmed.setup.button.box), 0, filmed.trials[0].input + 8)
    for trial in filmed.trials:
        assert lit[trial.input - 1] < 0.6
        assert lit[trial.input] > 0.4


def test_dropped_frames_leave_a_gap_and_renumber_events():
    _, whole = clip(trials=1, fps=239.76)
    path, filmed = clip(trials=1, fps=239.76, dropped=((20, 5),))
    assert timestamps(path) == pytest.approx([time - filmed.times[0] for time in filmed.times], abs=1e-5)
    assert filmed.times[20] - filmed.times[19] == pytest.approx(6 / 239.76)
    assert filmed.trials[0].rise == whole.trials[0].rise - 5


@pytest.mark.parametrize(("saving", "tag"), [("slowed", None), ("slowed_tagged", "240.000000")])
def test_slowed_files_play_at_30(saving, tag):
    path, filmed = clip(trials=1, saving=saving)
    assert timestamps(path) == pytest.approx([n / 30 for n in range(len(filmed.times))])
    with av.open(str(path)) as container:
        assert container.metadata.get("com.android.capture.fps") == tag


def test_a_ramped_file_is_slow_only_in_the_middle():
    path, filmed = clip(trials=1, saving="ramped")
    steps = [round((later - earlier) * 240) for earlier, later in pairwise(filmed.times)]
    assert timestamps(path) == pytest.approx([n / 30 for n in range(len(filmed.times))])
    assert set(steps[:40] + steps[-40:]) == {8}
    assert set(steps[filmed.setup.character.frame : filmed.trials[0].landing]) == {1}


def test_a_padded_file_shows_each_picture_twice():
    path, filmed = clip(trials=1, repeat=2, crf=10)
    rise = filmed.trials[0].rise
    changes = np.abs(np.diff(crops(path, filmed.setup.character.box)[rise : rise + 9], axis=0)).mean((1, 2))
    assert changes[0::2].max() < changes[1::2].min() / 2


def test_a_seed_fixes_the_film(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        film(tmp_path / f"{name}.mp4", trials=1, camera=Camera(size=(160, 120), seed=seed))
    a, b, c = (path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert a == b != c


def test_callers_at_once_share_one_filming(tmp_path, monkeypatch):
    filmings = []
    monkeypatch.setattr("tests.clips._folder", lambda: tmp_path)
    monkeypatch.setattr("tests.clips.film", lambda *args, **kw: filmings.append(args) or film(*args, **kw))
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: clip(trials=1, size=(160, 120)), range(3))
    assert others == [first, first]
    assert len(filmings) == 1
