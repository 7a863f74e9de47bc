"""Bound the fixed delay of game and display, from the responses to presses.

A game reads its buttons once a period, so each response lies within one period above the delay.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# A button's travel varies by this much from press to press.
TRAVEL_MS = 5.0
# No playable game takes more seconds than this from contact to take-off.
LONGEST_RESPONSE = 0.45
# Half a frame at 240 fps is a hard limit. Doubt beyond it is the picture's, which is usual and not the worst.
FIRM_MS = 2.15
# A greater doubt is a gap in the file or an event that is not settled, which are hard limits again.
MOST_SOFT_MS = 7.0
# The worst that a poor picture does is about this many times its usual doubt.
WORST_DOUBTS = 2.2


@dataclass(frozen=True)
class Response:
    ms: float
    doubt_ms: float  # either way


@dataclass(frozen=True)
class Delay:
    min_ms: float
    max_ms: float
    is_steady: bool  # False: the responses do not fit in one period
    soft_ms: float = 0.0  # the part of each bound's distance from the middle that is the picture's

    @property
    def middle_ms(self) -> float:
        return (self.min_ms + self.max_ms) / 2


def together(delay: Delay, doubt_ms: float) -> float:
    """How far the delay's middle and one more time may be out between them, either way.

    Hard limits add up. What a poor picture adds to each is unrelated to the other, and adds in squares.
    """
    reach = (delay.max_ms - delay.min_ms) / 2
    firm = reach - delay.soft_ms + min(doubt_ms, FIRM_MS)
    soft = math.hypot(reach, min(doubt_ms, MOST_SOFT_MS)) + max(doubt_ms - MOST_SOFT_MS, 0)
    return max(firm, soft)


def loosened(doubt_ms: float) -> float:
    """Before a game is said to be unsteady, each doubt that rests on a poor picture is taken at its worst."""
    return min(WORST_DOUBTS * doubt_ms, doubt_ms + 10 * max(doubt_ms - FIRM_MS, 0))


def bound_delay(responses: Sequence[Response], period_ms: float) -> Delay:
    low, high = _fitting(responses, period_ms)
    if low - high > TRAVEL_MS:
        loose = [Response(response.ms, loosened(response.doubt_ms)) for response in responses]
        if (crossed := _fitting(loose, period_ms))[0] - crossed[1] > TRAVEL_MS:
            # The delay itself varies, and a response may have waited a period for its read, or not at all.
            return Delay(high - period_ms, low + period_ms, is_steady=False)
    # The two responses that set the bounds may be the two that a poor picture put furthest out.
    soft = statistics.median(max(min(response.doubt_ms, MOST_SOFT_MS) - FIRM_MS, 0) for response in responses)
    middle, reach = (low + high) / 2, max(abs(high - low) / 2, min(soft, FIRM_MS))
    return Delay(middle - reach, middle + reach, is_steady=True, soft_ms=min(soft, reach))


def _fitting(responses: Sequence[Response], period_ms: float) -> tuple[float, float]:
    return (
        max(response.ms - response.doubt_ms for response in responses) - period_ms,
        min(response.ms + response.doubt_ms for response in responses),
    )
