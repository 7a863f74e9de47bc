"""Find the presses, and time the moment at which each one closes the contact."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.controller import SteadyButton
from measurements.engine.button.depth import measure_depths, raw_signal
from measurements.engine.button.indicator import Indicator, Stroke
from measurements.engine.button.lamp import Lamp
from measurements.engine.button.sampler import ButtonSampler
from measurements.engine.button.travel import Travel
from measurements.engine.button.tuning import TUNING
from measurements.engine.observation import Contact

ALREADY_DOWN = "The button is already down when the video starts."
TOO_BRIEF = "The button looks down for less time than the quickest tap takes."
NOT_TO_THE_BOTTOM = "The button is touched, but does not reach the bottom of its travel."
NO_STROKE = "The box looks as it does when the button is down, but no stroke leads there."


@dataclass(frozen=True)
class ButtonReading:
    # In each sampled frame, from 0 (up) to 1 (down). With no press to learn from: the box's raw signal.
    depths: Array
    contacts: list[Contact] = field(default_factory=list)
    rejected: list[tuple[int, str]] = field(default_factory=list)  # a capture frame, and why it is no press
    shared_doubt: float = 0.0  # seconds by which the contacts may all be out together
    is_cap_hidden: bool = False
    moves_every_frame: bool = False  # seen travelling in consecutive frames, which a padded video cannot show
    blur_px: float = 0.0  # the width of the box's sharpest edge, in the video's pixels


def find_presses(
    sampler: ButtonSampler, is_lamp: bool, takeoffs: Sequence[float], capture_fps: float
) -> ButtonReading:
    """There are no contacts if nothing in the box answers to the take-offs."""
    indicator: Indicator = Lamp() if is_lamp else Travel()
    stroke = max(round(TUNING.stroke_seconds * capture_fps), 2)
    with tempfile.TemporaryFile() as file:
        button = SteadyButton(sampler, takeoffs, capture_fps, file)
        depths = measure_depths(button, indicator, takeoffs, stroke)
        if depths is None:
            return ButtonReading(raw_signal(button, indicator))
        spans, rejected = _spans(depths, stroke)
        strokes = [_stroke(button, depths, span, stroke) for span in spans]
    if not strokes:
        return ButtonReading(depths, rejected=[(button.indices[at], reason) for at, reason in rejected])
    closings = indicator.closings(strokes)
    contacts = []
    for at, (start, stop) in enumerate(spans):
        if closings.sizes[at] < TUNING.least_stroke_share:
            rejected.append((start, NO_STROKE))
        else:
            contacts.append(
                _contact(button, float(closings.times[at]), float(closings.doubts[at]), stop, capture_fps)
            )
    return ButtonReading(
        depths,
        contacts,
        sorted((button.indices[at], reason) for at, reason in rejected),
        closings.shared_doubt,
        closings.is_hidden,
        not is_lamp and _moves_every_frame(indicator, strokes),
        _blur(strokes) * sampler.factor,
    )


def _spans(depths: Array, stroke: int) -> tuple[list[tuple[int, int]], list[tuple[int, str]]]:
    """The first and the last but one of the frames of each press; and what came near to being one."""
    steady = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(depths, 1, "edge"), 3), axis=1)
    spans, rejected = [], []
    # Between two quick presses the button may not come all the way up, so a deep enough dip parts them too.
    around = np.lib.stride_tricks.sliding_window_view(np.pad(steady, 2 * stroke, "edge"), 2 * stroke + 1).max(
        1
    )
    dips = np.minimum(around[: len(steady)], around[2 * stroke :]) - steady > TUNING.least_release
    edges = np.flatnonzero(np.diff((steady > TUNING.up) & ~dips, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2).tolist():
        held = start + np.flatnonzero(steady[start:stop] > TUNING.down)
        if not len(held):
            rejected.append((start, NOT_TO_THE_BOTTOM))
        elif held[0] < stroke:
            rejected.append((start, ALREADY_DOWN))
        elif len(held) < stroke - 1:
            rejected.append((start, TOO_BRIEF))
        else:
            spans.append((int(held[0]), int(held[-1]) + 1))
    return spans, rejected


def _stroke(button: SteadyButton, depths: Array, span: tuple[int, int], stroke: int) -> Stroke:
    start, stop = span
    # This press's own release is no part of the stroke, and nor is the one just before a quick second press.
    first, last = max(start - 3 * stroke, 0), min(start + 3 * stroke, max(stop - stroke, start + stroke - 1))
    before = depths[first:start]
    released = np.flatnonzero(before[: before.argmin()] > before.min() + TUNING.least_release / 3)
    first += int(released.max(initial=-1)) + 1
    return Stroke(button.times[first:last], button.pictures(first, last), depths[first:last], start - first)


def _contact(button: SteadyButton, time: float, doubt: float, stop: int, capture_fps: float) -> Contact:
    times = button.times
    at = min(max(int(np.searchsorted(times, time)), 1), len(times) - 1)
    # A contact cannot be placed within a gap in the frames, nor more finely than half a frame.
    least = max(float(times[at] - times[at - 1]), 1 / capture_fps) / 2
    released = stop < len(button)
    return Contact(
        frame=button.indices[at],
        time=time,
        doubt=max(doubt, least),
        release_frame=button.indices[stop] if released else None,
        release_time=float(times[stop]) if released else None,
    )


def _moves_every_frame(indicator: Indicator, strokes: Sequence[Stroke]) -> bool:
    shares = []
    for stroke in strokes:
        steps = np.diff(
            indicator.position(indicator.prepare(stroke.pictures[max(stroke.down - 2, 0) : stroke.down + 1]))
        )
        shares.append(steps.min() / max(steps.max(), 1e-6) if len(steps) == 2 else 0)
    return bool(np.median(shares) > 0.3)


def _blur(strokes: Sequence[Stroke]) -> float:
    ratios = []
    for stroke in strokes:
        luma = stroke.pictures[stroke.down, ..., 0]
        ratios.append(np.hypot(*np.gradient(luma)).max() / max(float(np.ptp(luma)), 1))
    return 1 / max(float(np.median(ratios)), 0.01)
