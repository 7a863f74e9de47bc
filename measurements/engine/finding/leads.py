"""The room's pictures before each take-off, in which the button and the lamp are looked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.delay import LONGEST_RESPONSE
from measurements.engine.finding.sample import Sample

STROKE = 4  # frames of the room, which has 240 a second
# A press comes anywhere within a game frame, so its lead varies by this many frames either way at 30 fps.
JITTER = 4
_MOST_TAKEOFFS = 4


@dataclass(frozen=True)
class Place:
    """A square of the room's picture."""

    is_lamp: bool
    centre: Array
    side: float


def take_leads(sample: Sample, takeoffs: Sequence[float]) -> list[Array]:
    """Equally long runs of frames, each ending just after a take-off."""
    lead = round(LONGEST_RESPONSE / float(np.median(np.diff(sample.room_times))))
    places = np.searchsorted(sample.room_times, takeoffs).tolist()
    ends = [at for at in places if lead / 2 < at < len(sample.room_times) - 2 * STROKE][:_MOST_TAKEOFFS]
    return [sample.rooms(end - min(lead, ends[0]), end + 2 * STROKE) for end in ends]


def in_most(signals: Sequence[Array]) -> Array:
    """How strong each is before all but the worst third of the take-offs."""
    return np.asarray(np.sort(signals, axis=0)[len(signals) // 3])
