"""Check found marks against the whole capture: the character must answer the button, after a steady time."""

from collections.abc import Iterable, Sequence

import numpy as np

from measurements.engine.button.contacts import ButtonReading
from measurements.engine.delay import LONGEST_RESPONSE
from measurements.engine.finding.tuning import TUNING
from measurements.engine.observation import Contact
from measurements.engine.setup import ButtonMark

Read = tuple[ButtonMark, ButtonReading]


def answered_share(contacts: Sequence[Contact], takeoffs: Sequence[float], period: float) -> float:
    """Of the take-offs: those that follow a press by the same time, give or take a game frame."""
    pressed = np.array([-np.inf, *(contact.time for contact in contacts)])
    leads = np.sort(takeoffs - pressed[np.searchsorted(pressed, takeoffs) - 1])
    leads = leads[leads < LONGEST_RESPONSE]
    alike = np.searchsorted(leads, leads + period + TUNING.steady_seconds) - np.arange(len(leads))
    return float(alike.max(initial=0)) / max(len(takeoffs), 1)


def choose_button(reads: Iterable[Read], takeoffs: Sequence[float], period: float) -> Read:
    """The first that is plainly a cap or a lamp, or else the best. `reads` is lazy, since each is slow."""
    scored = []
    for mark, reading in reads:
        share = answered_share(reading.contacts, takeoffs, period)
        doubt = reading.shared_doubt / 2 + float(np.median([one.doubt for one in reading.contacts] or 1))
        is_real = _switches_at_once(reading) if mark.indicator == "light" else not reading.is_cap_hidden
        if is_real and share >= TUNING.answered_share and doubt < TUNING.sharp_seconds:
            return mark, reading
        scored.append((share, is_real, doubt, (mark, reading)))
    most = max(share for share, *_ in scored)
    # The finder's own order stands unless another is much more sharply timed.
    ranks = [
        (share < 0.85 * most, not is_real, doubt * (1 + place / 2))
        for place, (share, is_real, doubt, _) in enumerate(scored)
    ]
    return scored[ranks.index(min(ranks))][3]


def _switches_at_once(reading: ButtonReading) -> bool:
    part_lit = np.count_nonzero(np.abs(reading.depths - 0.5) < 0.25)
    return bool(part_lit <= TUNING.part_lit_frames * 2 * len(reading.contacts))
