"""A first or last frame that is held on the screen, as editors and recorders with a late clock leave them."""

from dataclasses import replace

import numpy as np

from measurements.engine.video.timing import Floats, Integers, Timing, read_timing

# A camera that drops frames is back within a second, and a file with a low rate has long steps throughout.
SHORTEST_HOLD_SECONDS, SHORTEST_HOLD_STEPS = 1.0, 10
REORDERED = 16  # packets: in decoding order, a hold can show this far from either end


def timing_without_holds(stamps: Integers, tick: float) -> Timing:
    """A held frame keeps its index, and is timed one usual step from its neighbour."""
    steps = np.diff(stamps) * tick
    usual = np.median(steps[1:-1]) if len(steps) > 2 else np.inf
    if not usual:
        return read_timing(stamps, tick)
    shortest = max(SHORTEST_HOLD_SECONDS, SHORTEST_HOLD_STEPS * usual)
    first, last = int(steps[0] > shortest), int(steps[-1] > shortest)
    timing = read_timing(stamps[first : len(stamps) - last], tick)

    def extended(values: Floats, step: float) -> Floats:
        return np.concatenate(
            [[0.0] * first, values + first * step, [values[-1] + (first + 1) * step] * last]
        )

    return replace(
        timing,
        times=extended(timing.times, timing.period),
        missing=np.pad(timing.missing, (first, last)),
        slots=None if timing.slots is None else extended(timing.slots, 1),
    )


def clear_of_holds(count: int) -> tuple[int, int]:
    """The first and last of `count` packets between which no hold can lie."""
    margin = min(REORDERED, count // 4)
    return margin, count - 1 - margin
