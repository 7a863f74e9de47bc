"""What a travelling button and a lamp have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from measurements.engine.arrays import Array


@dataclass(frozen=True)
class Stroke:
    """The frames about one press."""

    times: Array
    pictures: Array
    depths: Array  # from 0 (up) to 1 (down)
    down: int  # the first of them in which the button is down


@dataclass(frozen=True)
class Closings:
    """When the contact closed in each stroke. Doubts are seconds, either way."""

    times: Array
    doubts: Array  # from each press's own picture
    sizes: Array  # of each stroke, as a share of the usual one
    shared_doubt: float = 0.0  # by which they may all be out together
    is_hidden: bool = False  # only the thumb was seen, and not the cap


class Indicator(Protocol):
    least_stroke: float  # in the units of `position`

    def prepare(self, pictures: Array) -> Array:
        """The pictures with whatever misleads this kind of indicator taken out."""

    def position(self, prepared: Array) -> Array:
        """A number for each of a run of pictures, which a press makes greater."""

    def closings(self, strokes: Sequence[Stroke]) -> Closings:
        """The strokes are timed together, since they share a shape."""
