"""What the game is told of one jump. `game/feel/choices.js` reads the same fields."""

from dataclasses import dataclass
from typing import Literal

from measurements.charts import words

ValueSource = Literal["measured", "entered", "derived", "stand_in", "rules"]


@dataclass(frozen=True)
class PlayOption:
    """One value that can be played. It is a figure, a bound or a trial's own, and never lies between them."""

    value: float  # game frames, or for a speed character heights a second
    label: str
    remark: str


@dataclass(frozen=True)
class JumpTop:
    """When the top of a jump comes and how long it lasts, in game frames."""

    rise: int
    hold: int


@dataclass(frozen=True)
class ArcOption(PlayOption):
    heights: tuple[float, ...]  # in character heights, from the rise to the landing's 0
    tops: tuple[JumpTop, ...]  # two where the figures give only bounds


@dataclass(frozen=True)
class PlaySetting:
    title: str
    source: ValueSource
    options: tuple[PlayOption, ...]
    note: str = ""
    first: int = 0  # the option that is played until the reader chooses


def frames_label(count: int, fps: float) -> str:
    return f"{words.frames(count)} ({count * 1000 / fps:.0f} ms)" if count else "None"
