"""Bound the fixed delay of game and display, from the responses to presses.

A game reads its buttons once a period, so each response lies within one period above the delay.
"""

from collections.abc import Sequence
from dataclasses import dataclass

# A button's travel varies by this much from press to press.
TRAVEL_MS = 5.0
# No playable game takes more seconds than this from contact to take-off.
LONGEST_RESPONSE = 0.45


@dataclass(frozen=True)
class Response:
    ms: float
    doubt_ms: float  # either way


@dataclass(frozen=True)
class Delay:
    least_ms: float
    most_ms: float
    is_steady: bool  # False: the responses do not fit in one period


def bound_delay(responses: Sequence[Response], period_ms: float) -> Delay:
    least = max(response.ms - response.doubt_ms for response in responses) - period_ms
    most = min(response.ms + response.doubt_ms for response in responses)
    if least - most <= TRAVEL_MS:
        return Delay(min(least, most), max(least, most), is_steady=True)
    # The delay itself varies, and a response may have waited a whole period for its read, or not at all.
    return Delay(most - period_ms, least + period_ms, is_steady=False)
