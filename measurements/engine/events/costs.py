"""How badly each frame fits as an event, and the frames that fit well enough."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.tuning import TUNING
from measurements.engine.results import Bounds


@dataclass(frozen=True)
class Costs:
    """-2 log likelihood for each game frame from `first` on. Frames outside them are ruled out."""

    first: int
    values: Array
    unseen: int = 0  # frames about the event that the picture does not show
    is_firm: bool = True  # False where a witness is missing, so that other flights know better

    def at(self, frames: Array) -> Array:
        places = frames - self.first
        inside = (places >= 0) & (places < len(self.values))
        own = self.values[np.where(inside, places, 0)] - self.values.min()
        return np.where(inside, np.minimum(own, TUNING.most_cost), TUNING.most_cost)

    def rules_out(self, event: Bounds) -> bool:
        return bool(self.at(np.arange(event[0], event[1] + 1)).min() >= TUNING.ruled_out)

    def bounds(self, margin: float) -> Bounds:
        fitting = self.first + np.flatnonzero(self.values <= self.values.min() + margin)
        return int(fitting[0]), int(fitting[-1])


def read_together(costs: Sequence[Costs | None], shifts: Sequence[int]) -> list[Bounds | None]:
    """One event in each of several like flights, each of which is so many frames later than the first.

    The flights decide together. One that rules out their reading is not outvoted: it keeps both.
    """
    present = [(own, shift) for own, shift in zip(costs, shifts, strict=True) if own is not None]
    seen = [(own, shift) for own, shift in present if not own.unseen]
    firm = [(own, shift) for own, shift in seen if own.is_firm]
    voters = firm if len(firm) >= TUNING.least_alike else seen
    if len(voters) < TUNING.least_alike:
        return [own.bounds(TUNING.lone_margin) if own else None for own in costs]
    frames = np.arange(
        min(own.first - shift for own, shift in voters),
        max(own.first + len(own.values) - shift for own, shift in voters),
    )
    low, high = Costs(
        int(frames[0]), np.mean([own.at(frames + shift) for own, shift in voters], axis=0)
    ).bounds(TUNING.margin)
    found: list[Bounds | None] = []
    for own, shift in zip(costs, shifts, strict=True):
        if own is None:
            found.append(None)
            continue
        alone = own.bounds(TUNING.lone_margin)
        if own.unseen > 1 or own.rules_out((low + shift, high + shift)):
            found.append((min(alone[0], low + shift), max(alone[1], high + shift)))
        else:
            found.append((low + shift, high + shift))
    return found


def squared(misses: Array | float, doubts: Array | float) -> Array:
    return np.asarray(np.minimum((np.asarray(misses) / doubts) ** 2, TUNING.most_cost))
