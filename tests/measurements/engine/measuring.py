from functools import cache

from measurements.engine.agreement import agree
from measurements.engine.observe import observe
from measurements.engine.trials import read_trials
from tests.clips import clip


@cache
def watch(script="jump", **options):
    path, filmed = clip(script, **options)
    return observe(path, filmed.setup), filmed


def measure(script="jump", **options):
    observation, filmed = watch(script, **options)
    reading = read_trials(observation)
    return reading, agree([reading]), filmed


def said(result):
    return {name: (figure.status, figure.min, figure.max) for name, figure in result.figures.items()}


def exactly(figures):
    return {name: ("exact", count, count) for name, count in figures.items()}


def assert_trials_match(reading, filmed, input_slack=1):
    pressed = [trial for trial in reading.trials if trial.input is not None]
    assert [trial.kind for trial in pressed] == [true.kind for true in filmed.trials]
    half_a_game_frame = 120 / filmed.game_fps + 0.1
    for trial, true in zip(pressed, filmed.trials, strict=True):
        assert abs(trial.input - true.input) <= input_slack
        if trial.kind == "jump":
            for event in ("rise", "apex", "fall", "landing"):
                assert abs(getattr(trial, event) - getattr(true, event)) <= half_a_game_frame
        else:
            assert (trial.accepted, true.offset in trial.offsets) == (true.accepted, True)


def assert_nothing_wrong(result, filmed):
    for name, figure in result.figures.items():
        assert figure.status in ("exact", "open"), name
        assert figure.min <= filmed.figures.get(name, figure.min) <= figure.max, name
