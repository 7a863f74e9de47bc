"""One short capture from a moving phone with a bent lens, observed once for every test that needs it."""

from functools import cache

from measurements.inspection.record import inspect_video
from tests.clips import clip


def in_the_hand():
    return clip(trials=2, handheld_px=12, barrel=0.1, fill=0.8)


@cache
def inspected():
    video, filmed = in_the_hand()
    inspection, refusal = inspect_video(video, filmed.setup)
    assert refusal is None
    return inspection
