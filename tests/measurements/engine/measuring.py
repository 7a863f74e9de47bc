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
