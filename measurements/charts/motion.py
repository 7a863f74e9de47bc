"""How far and how fast, as it is shown. Pages, embeds, downloads and both APIs all read this one form."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Annotated

from measurements.charts import words
from measurements.charts.figures import described
from measurements.snapshot.values import MOTION_UNITS, Pool, StoredTrial

DIGITS = 3


@dataclass
class DisplayQuantity:
    name: Annotated[str, described(f"One of: {', '.join(MOTION_UNITS)}.")]
    min: Annotated[float, described("The lower bound. There is no mean.")]
    max: Annotated[float, described("The upper bound.")]
    unit: Annotated[str, described("Of min and max. A screen height is the height of the game's picture.")]
    trials: Annotated[int, described("How many trials it rests on.")]

    @property
    def title(self) -> str:
        return words.MOTION[self.name][0]

    @property
    def meaning(self) -> str:
        return words.MOTION[self.name][1]

    @property
    def is_measured(self) -> bool:
        return self.trials > 0

    @property
    def bounds(self) -> str:
        """Rounded outwards, so that they still hold every trial."""
        return f"{_rounded(self.min, ROUND_FLOOR)} to {_rounded(self.max, ROUND_CEILING)}"


def display_quantity(pool: Pool, name: str) -> DisplayQuantity:
    """It may not have been measured."""
    if found := pool.result.motion.get(name):
        return DisplayQuantity(name, found.min, found.max, found.unit, found.trials)
    return DisplayQuantity(name, 0, 0, "", 0)


def measured_motion(pool: Pool) -> list[DisplayQuantity]:
    return [display_quantity(pool, name) for name in MOTION_UNITS if name in pool.result.motion]


def trial_motion(trial: StoredTrial) -> list[DisplayQuantity]:
    shown = (name for name in MOTION_UNITS if name in trial.motion)
    return [DisplayQuantity(name, *trial.motion[name], MOTION_UNITS[name], 1) for name in shown]


def _rounded(value: float, way: str) -> str:
    return f"{Context(DIGITS, way).create_decimal(repr(value)):f}"
