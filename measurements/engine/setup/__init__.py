"""What a contributor marks, in pixels of the picture as a player shows it."""

from dataclasses import dataclass
from typing import Literal

Protocol = Literal["jump", "coyote", "buffer"]
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # x, y, width, height

STANDARD_CASES = ("none", "into_wall", "away", "changing")


@dataclass(frozen=True)
class ButtonMark:
    indicator: Literal["travel", "light"]
    box: Box


@dataclass(frozen=True)
class CharacterMark:
    frame: int
    box: Box


@dataclass(frozen=True)
class Setup:
    protocol: Protocol
    game_fps: float
    screen: tuple[Point, Point, Point, Point]  # clockwise from the top left
    button: ButtonMark
    character: CharacterMark
    case: str | None = None  # buffer runs only
    capture_fps: float | None = None
