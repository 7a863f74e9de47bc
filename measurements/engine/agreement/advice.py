"""Tell a thumb how to close a window: which way to aim, and for about how long.

Nobody can press on a chosen frame, so the count comes from playing on, many times over, with this
player's own scatter.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from measurements.engine.agreement.words import counted
from measurements.engine.arrays import Array
from measurements.engine.results import Advice, Bounds, Trial

# A practised player's presses scatter by this many frames. A few presses can seem to scatter less.
USUAL_SCATTER = 2.0
TELLING_PRESSES = 5
# The aim is that of the latest presses, since a player adjusts.
RECENT_PRESSES = 10
# With no refusal yet, the limit is taken to lie up to this many frames further out.
UNSEEN_REACH = 4
PLAYS, MOST_PRESSES = 200, 150
ROUNDED_TO = 5


def advise(trials: Sequence[Trial], bounds: tuple[int, int | None], enough: int, tries: int) -> Advice:
    """`bounds` hold the window. It closes with `enough` presses, and `tries` on each side of its limit."""
    least, most = bounds[0], bounds[0] + UNSEEN_REACH if bounds[1] is None else bounds[1]
    offsets = np.array([np.median(trial.offsets) for trial in trials])
    astray = float(np.median(offsets[-RECENT_PRESSES:])) - (least + most + 1) / 2
    scatter = max(float(offsets.std()), 1.0) if len(trials) >= TELLING_PRESSES else USUAL_SCATTER
    # A greater offset is later after a ledge, and earlier before a landing.
    is_late = (astray > 0) == (trials[0].kind == "coyote")
    aim: Literal["earlier", "later", "same"] = (
        "same" if abs(astray) <= 1 else "earlier" if is_late else "later"
    )
    presses = max(_presses_to_close(trials, (least, most), scatter, tries), enough - len(trials), 1)
    return Advice(aim, presses if presses < ROUNDED_TO else ROUNDED_TO * round(presses / ROUNDED_TO))


def in_words(advice: Advice) -> str:
    aim = (
        "Keep the same timing" if advice.aim == "same" else f"Press a little {advice.aim} than you have been"
    )
    count = counted(advice.presses, "more press", "more presses")
    return f"{aim}, so that about half fail. It should take about {count}."


def _presses_to_close(trials: Sequence[Trial], bounds: Bounds, scatter: float, tries: int) -> int:
    """The count by which half of the plays have closed. The seed makes it the same for the same trials."""
    chance = np.random.default_rng(0)
    limits = chance.integers(bounds[0], bounds[1] + 1, (PLAYS, 1))
    landed = np.round(limits + 0.5 + chance.normal(0, scatter, (PLAYS, MOST_PRESSES)))
    sure_share = (sum(len(trial.offsets) == 1 for trial in trials) + 1) / (len(trials) + 2)
    is_sure = chance.random(landed.shape) < sure_share
    is_closed = np.ones(landed.shape, bool)
    for accepted, side in ((True, limits), (False, limits + 1)):
        made = [trial.offsets for trial in trials if trial.accepted == accepted]
        sure = _counts(side, [offsets for offsets in made if len(offsets) == 1])
        tried = _counts(side, [offsets for offsets in made if len(offsets) <= 2])
        hits = landed == side
        is_done = (sure + np.cumsum(hits & is_sure, axis=1) > 0) & (tried + np.cumsum(hits, axis=1) >= tries)
        is_closed &= is_done | (side == 0)
    return int(np.searchsorted(is_closed.mean(0), 0.5)) + 1


def _counts(offsets: Array, presses: Sequence[tuple[int, ...]]) -> Array:
    return np.array([[sum(offset in press for press in presses)] for offset in offsets[:, 0].tolist()])
