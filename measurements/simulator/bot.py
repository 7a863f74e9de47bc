"""A scripted player that can press on any chosen frame, and the record of what it played."""

import copy
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from measurements.simulator.game import GameState, Platformer
from measurements.simulator.level import Level
from measurements.simulator.options import Rules

TAP = 3
THUMB_RETURN = 4  # frames that a thumb needs between letting go and the next contact
LONGEST_WAIT = 2000  # frames; a script that waits longer is waiting for what these rules never do


@dataclass
class PlannedPress:
    """The button is down for the reads from `frame` up to `release`."""

    kind: Literal["jump", "coyote", "buffer"]
    frame: int
    release: int
    phase: float  # how long before the read the contact closes, in frames
    tap: bool = False
    speed: float | None = None


class Bot:
    def __init__(self, rules: Rules, level: Level, x: float) -> None:
        self.rules, self.level = rules, level
        self.game = Platformer(rules, level, x)
        self.states: list[GameState] = []
        self.presses: list[PlannedPress] = []
        self.run = 0.0
        self.action = (0, 0)  # the game frames between the lead-in and the lead-out
        self.wait(1)

    @property
    def now(self) -> int:
        """The next frame to be played."""
        return len(self.states)

    @property
    def state(self) -> GameState:
        return self.states[-1]

    @property
    def full_hold(self) -> int:
        """Frames of holding that give the full height."""
        rules = self.rules
        steps = rules.anticipation + math.ceil(rules.jump_speed / rules.gravity)
        return max(TAP, self.frames_for(steps)) + (rules.stall[1] if rules.stall else 0)

    def wait(self, frames: int) -> None:
        for _ in range(frames):
            self.states.append(self.game.tick(self._holds(self.now), self.run))

    def wait_until(self, reached: Callable[[GameState], bool]) -> None:
        self.wait(self.foresee(reached) + 1 - self.now)

    def foresee(self, reached: Callable[[GameState], bool]) -> int:
        """The first frame that would satisfy `reached`, were the player to carry on as now."""
        game = copy.copy(self.game)
        for frame in range(self.now, self.now + LONGEST_WAIT):
            if reached(game.tick(self._holds(frame), self.run)):
                return frame
        raise ValueError("This script cannot be played under these rules.")

    def frames_for(self, steps: float) -> int:
        return round(steps * self.rules.game_fps / (self.rules.physics_hz or self.rules.game_fps))

    def _holds(self, frame: int) -> bool:
        return any(press.frame <= frame < press.release for press in self.presses[-2:])


def spread_phases(count: int) -> list[float]:
    """Phases that cover the time between two reads evenly, in no order."""
    phases = [0.5] if count == 1 else [0.05 + 0.9 * index / (count - 1) for index in range(count)]
    random.Random(count).shuffle(phases)
    return phases
