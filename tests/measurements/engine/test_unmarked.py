"""Measuring with some or all of the marks left out."""

import tracemalloc
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from measurements.engine.agreement import agree
from measurements.engine.finding import search
from measurements.engine.finding.game import GameFrames
from measurements.engine.finding.sample import Opening, Sample
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks
from measurements.engine.trials import read_trials
from measurements.engine.unmarked import observe_unmarked
from measurements.engine.video.capture import open_capture
from tests.clips import clip
from tests.measurements.engine.measuring import assert_trials_match

JUMPS = ("jump",) * 3


def is_on(found, true):
    x, y, width, height = true
    return x < found[0] + found[2] / 2 < x + width and y < found[1] + found[3] / 2 < y + height


@pytest.mark.parametrize(
    "options",
    [
        {"follow": "locked", "counter": True, "coin": True, "enemy": True, "character": 3, "world": 3},
        {"thumb": "true_size", "turn": 90, "handheld_px": 3, "fill": 0.85},
        {"out_of_shot": "left", "indicator": "light", "game_fps": 30},
    ],
    ids=["a locked view", "a thumb and a phone held upright", "an edge out of shot"],
)
def test_every_mark_is_found(options):
    path, filmed = clip("jump", acts=JUMPS, **options)
    observation = observe_unmarked(path, Marks())
    found, true = observation.setup, filmed.setup
    assert (found.protocol, found.game_fps, found.button.indicator) == (
        "mixed",
        true.game_fps,
        true.button.indicator,
    )
    assert is_on(found.character.box, true.character.box) and is_on(found.button.box, true.button.box)
    assert np.abs(np.subtract(found.screen, true.screen)).max() < 12
    assert_trials_match(read_trials(observation), filmed, input_slack=2)


@pytest.mark.parametrize("given", ["game_fps", "screen", "button", "character"])
def test_a_mark_that_is_given_is_kept(given):
    path, filmed = clip(trials=2)
    mark = getattr(filmed.setup, given)
    observation = observe_unmarked(path, Marks(**{given: mark}))
    assert getattr(observation.setup, given) == mark
    assert_trials_match(read_trials(observation), filmed)


def test_a_capture_that_opens_with_other_play_is_searched_further_on():
    path, filmed = clip("jump", acts=(*("walk", "walk_back") * 4, *JUMPS))
    assert filmed.trials[0].input > 3.5 * 240
    assert_trials_match(read_trials(observe_unmarked(path, Marks())), filmed)


def test_marks_that_fail_over_the_whole_capture_give_way_to_the_next(monkeypatch):
    path, filmed = clip(trials=2)
    guesses = search.Search.guesses

    def with_scenery_first(self):
        guess = next(guesses(self))
        x, y, width, height = guess.marks.character.box
        scenery = replace(guess.marks.character, box=(x - 3 * width, y + height // 2, width, height))
        yield from (replace(guess, marks=replace(guess.marks, character=scenery)), guess)

    monkeypatch.setattr(search.Search, "guesses", with_scenery_first)
    tried = []
    assert_trials_match(read_trials(observe_unmarked(path, Marks(), tried=tried)), filmed)
    assert tried[-1].verdict == "fails over the whole capture"


def test_no_motion_is_given_without_the_top_of_the_screen():
    path, filmed = clip("jump", acts=JUMPS, out_of_shot="top")
    reading = read_trials(observe_unmarked(path, Marks()))
    assert_trials_match(reading, filmed)
    assert agree([reading]).motion == {}


@pytest.mark.parametrize(
    ("options", "words"),
    [({"acts": JUMPS, "twin": True}, "Two things"), ({"acts": ("walk", "walk_back")}, "stand and then jump")],
)
def test_a_capture_with_two_characters_or_no_jump_is_refused(options, words):
    tried = []
    with pytest.raises(Refusal, match=words) as refusal:
        observe_unmarked(clip("jump", **options)[0], Marks(), tried=tried)
    assert refusal.value.cause == "no_character"
    assert "character" in {one.name for one in tried}


def test_a_sample_is_not_held_in_memory():
    path, filmed = clip("jump", acts=(*("walk", "walk_back") * 4, *JUMPS))
    with open_capture(path, game_fps=60) as capture, ExitStack() as files, Opening(capture, 0) as opening:
        tracemalloc.start()
        try:
            sample = Sample(opening, np.array(filmed.setup.screen, float), 3, files, None)
            game = GameFrames(sample, 60)
            game.assembler = None  # its last few shots are the same for any length
            held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        whole = len(sample.shots) * next(sample.whole_shots()).crop.luma.size
    assert len(game.frames) > 170 and held < whole / 2


@pytest.mark.parametrize("seconds", [5, 20, 45, 150, 1800])
def test_the_search_leaves_no_gap_in_the_first_half_minute_and_reaches_the_end(seconds):
    capture = SimpleNamespace(times=np.arange(0, seconds, 1 / 240), width=64, height=64)
    stretches = [(frame / 240, length) for frame, length in search.Search(capture, Marks(), [])._stretches()]
    for jump in (*np.arange(0, min(seconds - 1, 29), 0.25), seconds - 1.1):
        assert any(start <= jump and jump + 0.9 <= start + length for start, length in stretches), jump
    assert len(stretches) <= 9
