"""How far down the button is in every frame.

Nothing is assumed about how a button looks. A press is the movement that stops a steady time before each of
the character's take-offs, and ridge regression then learns which pixels tell down from up. Those are the
cap's, since the thumb lands somewhere new each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.controller import CHUNK_FRAMES, SteadyButton
from measurements.engine.button.indicator import Indicator
from measurements.engine.button.tuning import TUNING
from measurements.engine.delay import LONGEST_RESPONSE

_Item = TypeVar("_Item")

_MOST_EXAMPLES = 500
# The ridge, as a share of the examples' mean energy. Less learns the noise, and more the thumb.
_RIDGE = 0.3


@dataclass(frozen=True)
class _Lead:
    """The frames that lead up to one take-off."""

    first: int
    delays: Array  # seconds until the take-off
    position: Array
    stopping: Array


@dataclass(frozen=True)
class _Stop:
    frame: int
    up: list[int]  # frames before it in which the button is plainly up


def measure_depths(
    button: SteadyButton, indicator: Indicator, takeoffs: Sequence[float], stroke: int
) -> Array | None:
    """From 0 (up) to 1 (down), or None if nothing is pressed. `stroke` is a stroke's length in frames."""
    stops = _stops_before(button, indicator, takeoffs, stroke)
    if not stops:
        return None
    down = [frame for stop in stops for frame in range(stop.frame + 1, stop.frame + stroke + 2)]
    up = [frame for stop in stops for frame in stop.up]
    depths = _learn(button, indicator, down, up)
    # Once more, from the whole capture: long holds, a hand that is away, a light that has changed.
    window = np.lib.stride_tricks.sliding_window_view(np.pad(depths, stroke, "edge"), 2 * stroke + 1)
    surely_down = np.flatnonzero(window.min(1) > TUNING.down).tolist()
    surely_up = np.flatnonzero(window.max(1) < TUNING.up).tolist()
    share = _MOST_EXAMPLES // 4
    return _learn(
        button,
        indicator,
        _some(down, share) + _some(surely_down, share),
        _some(up, share) + _some(surely_up, share),
    )


def raw_signal(button: SteadyButton, indicator: Indicator) -> Array:
    """The indicator's own signal, on a scale from 0 to 1 on which the least stroke would show."""
    steps = [
        np.diff(indicator.position(indicator.prepare(button.pictures(at, at + CHUNK_FRAMES + 1))))
        for at in range(0, len(button) - 1, CHUNK_FRAMES)
    ]
    position = np.cumsum(np.concatenate([[0], *steps]))
    return np.asarray((position - position.min()) / max(float(np.ptp(position)), 8 * indicator.least_stroke))


def _stops_before(
    button: SteadyButton, indicator: Indicator, takeoffs: Sequence[float], stroke: int
) -> list[_Stop]:
    times, leads = button.times, []
    for takeoff in _some(list(takeoffs), TUNING.teaching_takeoffs):
        first, last = np.searchsorted(times, [takeoff - LONGEST_RESPONSE, takeoff]).tolist()
        first = max(first - 2 * stroke, 0)
        pictures = button.pictures(first, last + 2 * stroke)
        if len(pictures) > 4 * stroke:
            position = indicator.position(indicator.prepare(pictures))
            position = np.convolve(np.pad(position, 1, "edge"), [0.25, 0.5, 0.25], "valid")
            moved = position[stroke:] - position[:-stroke]
            # How much further it came in one stroke's time than it goes in the next.
            stopping = np.pad(moved[:-stroke] - np.abs(moved[stroke:]), stroke, constant_values=-np.inf)
            leads.append(_Lead(first, takeoff - times[first : first + len(position)], position, stopping))
    if not leads:
        return []

    def best_near(delay: float) -> list[tuple[float, int]]:
        found = []
        for lead in leads:
            near = np.where(
                np.abs(lead.delays - delay) < TUNING.response_spread_seconds / 2, lead.stopping, -np.inf
            )
            found.append((float(near.max()), int(near.argmax())))
        return found

    # The root lets many take-offs outvote one large movement.
    delays = np.arange(0, LONGEST_RESPONSE, TUNING.response_spread_seconds / 8)
    best = best_near(max(delays, key=lambda delay: sum(max(size, 0) ** 0.5 for size, _ in best_near(delay))))
    usual = float(np.quantile([max(size, 0) for size, _ in best], 0.75))
    found = [
        (lead, at)
        for lead, (size, at) in zip(leads, best, strict=True)
        if size > max(usual / 2, indicator.least_stroke)
    ]
    # A thumb may land on the cap and pause, which is the larger movement. The stroke is the last one.
    noise = float(np.median([np.median(np.abs(lead.stopping[stroke:-stroke])) for lead in leads]))
    least = max(indicator.least_stroke, TUNING.least_later_share * usual, TUNING.stroke_noises * noise)
    later = [(lead, last) for lead, at in found if (last := _later_stop(lead, at, least, stroke))]
    found = later if len(later) > len(found) / 2 else found
    return (
        [_stop(lead, at, stroke) for lead, at in found]
        if len(found) >= max(min(len(leads), 2), len(leads) / 5)
        else []
    )


def _later_stop(lead: _Lead, at: int, least: float, stroke: int) -> int | None:
    last = None
    for n in range(at + stroke + 1, len(lead.position) - stroke):
        if lead.delays[n] < 0 or lead.position[n] < lead.position[at] - least:
            break
        is_peak = lead.stopping[n] >= lead.stopping[n - stroke // 2 : n + stroke // 2 + 1].max()
        # A squash runs on from its stroke, and only slows. A new stroke gathers speed.
        speeds = np.diff(lead.position[at : n + 1])
        if is_peak and lead.stopping[n] > least and speeds[:-2].min() < speeds[-stroke:].max() / 3:
            last = n
    return last


def _stop(lead: _Lead, at: int, stroke: int) -> _Stop:
    position = lead.position
    travel = position[at + 1] - position[max(at - stroke - 1, 0)]
    earlier = [
        *range(at - stroke - 1, at - 2 * stroke - 2, -1),
        *range(at - 3 * stroke, at - 12 * stroke, -stroke),
    ]
    return _Stop(
        lead.first + at,
        [lead.first + n for n in earlier if n >= 0 and position[at + 1] - position[n] > 0.8 * travel],
    )


def _learn(button: SteadyButton, indicator: Indicator, down: list[int], up: list[int]) -> Array:
    frames = np.minimum([*down, *up], len(button) - 1).tolist()
    examples = indicator.prepare(np.concatenate([button.pictures(n, n + 1) for n in frames]))
    examples = examples.reshape(len(frames), -1)
    labels = np.repeat([1.0, 0.0], [len(down), len(up)])
    middle = examples.mean(0)
    examples -= middle
    likeness = (examples @ examples.T).astype(np.float64)
    ridge = _RIDGE * np.trace(likeness) / len(frames) + 1e-6
    weights = (
        np.linalg.solve(likeness + ridge * np.eye(len(frames)), labels - labels.mean()).astype(np.float32)
        @ examples
    )
    depths = np.concatenate(
        [
            indicator.prepare(button.pictures(at, at + CHUNK_FRAMES)).reshape(-1, len(weights)) @ weights
            for at in range(0, len(button), CHUNK_FRAMES)
        ]
    )
    low, high = np.median(depths[frames[len(down) :]]), np.median(depths[frames[: len(down)]])
    return np.asarray((depths - low) / max(high - low, 1e-6))


def _some(items: list[_Item], most: int) -> list[_Item]:
    """At most so many, evenly spread."""
    return items if len(items) <= most else [items[at * len(items) // most] for at in range(most)]
