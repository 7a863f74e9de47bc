"""What a contributor marks, in pixels of the picture as a player shows it."""

from dataclasses import dataclass
from typing import Literal

Protocol = Literal["jump", "coyote", "buffer", "mixed"]
Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]  # clockwise from the top left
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
class Marks:
    """As much of a setup as a contributor gave."""

    protocol: Protocol = "mixed"
    game_fps: float | None = None
    screen: Corners | None = None
    button: ButtonMark | None = None
    character: CharacterMark | None = None
    case: str | None = None
    capture_fps: float | None = None
    variant: str | None = None

    def whole(self) -> "Setup | None":
        if not (self.game_fps and self.screen and self.button and self.character):
            return None
        marks = self.game_fps, self.screen, self.button, self.character
        return Setup(self.protocol, *marks, self.case, self.capture_fps, self.variant)


@dataclass(frozen=True)
class Setup:
    protocol: Protocol
    game_fps: float
    screen: Corners
    button: ButtonMark
    character: CharacterMark
    case: str | None = None  # buffer and mixed runs only
    capture_fps: float | None = None
    variant: str | None = None  # None for a standing jump with the button held
