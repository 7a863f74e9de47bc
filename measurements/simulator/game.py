"""The game's physics. x runs to the right and y up from the ground, both to the character's feet."""

import math
from dataclasses import dataclass
from typing import Literal

from measurements.simulator.level import Level
from measurements.simulator.options import Rules

FATAL = -72.0  # the height at which the tallest character has left the picture
SHORTEST_RISE = 3  # steps before letting go can cut a jump
STALL_AFTER = 4  # steps into the rise

Pose = Literal["idle", "run", "crouch", "rise", "fall", "squash"]


@dataclass(frozen=True)
class GameState:
    """One game frame."""

    x: float
    y: float
    pose: Pose
    facing: int
    grounded: bool
    direction: int  # held on the pad
    cut: bool  # the character has just been put here
    steps: int  # of physics so far; all animation runs on these, so a stall freezes the whole picture
    presses_read: int
    jump_of: int | None  # the press that began the latest jump
    speed: float  # to the right, in pixels a step
    held: bool  # the button
    alive: bool  # False from a death until the picture has come back
    darkness: float  # of the fade, from 0 to 1

    @property
    def at_rest(self) -> bool:
        return self.alive and self.grounded and not self.speed


class Platformer:
    """Holds only immutable values, so a shallow copy can be played ahead."""

    def __init__(self, rules: Rules, level: Level, x: float) -> None:
        self.rules, self.level = rules, level
        self._steps = self._presses_read = self._jumps = self._stalled = self._dead_for = 0
        self._steps_due = 0.5  # steps of physics; from a half, so that rounding never decides one
        self._held = self._unread = False
        self._jump_of: int | None = None
        self.respawn(x)

    def respawn(self, x: float) -> None:
        self._x, self._y, self._speed, self._across = x, 0.0, 0.0, 0.0
        self._phase: Literal["ground", "wind_up", "rise", "hold", "fall"] = "ground"
        self._pose: Pose = "idle"
        self._facing, self._direction = self.level.heading, 0
        self._timer = 0
        self._grace_until = self._squash_until = self._fire_at = -1
        self._buffered_at: int | None = None
        self._turned = False
        self._cut = True

    def tick(self, held: bool, run: float) -> GameState:
        """Reads the controller and advances one picture. `run` is signed, in pixels a step."""
        self._unread |= held and not self._held
        self._held = held
        if self._stalled:
            self._stalled -= 1
        else:
            self._steps_due += (self.rules.physics_hz or self.rules.game_fps) / self.rules.game_fps
            while self._steps_due >= 1:
                self._steps_due -= 1
                self._step(run)
        cut, self._cut = self._cut, False
        return GameState(
            x=self._x,
            y=self._y,
            pose=self._pose,
            facing=self._facing,
            grounded=self._phase in ("ground", "wind_up") and self._y == self.level.ground(self._x),
            direction=_sign(run),
            cut=cut,
            steps=self._steps,
            presses_read=self._presses_read,
            jump_of=self._jump_of,
            speed=self._across,
            held=held,
            alive=not self._dead_for,
            darkness=self._darkness(),
        )

    def _step(self, run: float) -> None:
        self._steps += 1
        if self._dead_for:
            self._stay_dead()
            return
        if self._unread:
            self._unread = False
            self._presses_read += 1
            if self._phase == "ground" or self._steps <= self._grace_until:
                self._jump()
            else:
                self._buffered_at, self._turned = self._steps, False
        elif self._steps == self._fire_at:
            self._jump()
        self._move_across(run)
        self._move_vertically(run)
        if self._y < FATAL and self.level.home is not None:
            self._dead_for = 1

    def _stay_dead(self) -> None:
        """The picture fades out, the character is put back, and it fades in. Presses do nothing."""
        assert self.level.home is not None
        self._presses_read += self._unread
        self._unread = False
        if self._dead_for == self.rules.fade + 1:
            self.respawn(self.level.home)
        self._dead_for = 0 if self._dead_for > 2 * self.rules.fade else self._dead_for + 1

    def _darkness(self) -> float:
        fade = self.rules.fade
        if not (fade and self._dead_for):
            return 0
        return min(self._dead_for - 1, 2 * fade + 2 - self._dead_for) / fade

    def _jump(self) -> None:
        self._jump_of = self._presses_read - 1
        self._jumps += 1
        self._grace_until = self._fire_at = -1
        self._speed = self.rules.jump_speed
        self._phase = "wind_up" if self.rules.anticipation else "rise"
        self._timer = 0

    def _move_across(self, run: float) -> None:
        self._turned |= run * self._direction < 0
        self._direction = _sign(run)
        self._facing = self._direction or self._facing
        gain = self.rules.run_speed / self.rules.momentum if self.rules.momentum else math.inf
        change = run - self._across
        self._across = run if abs(change) <= gain + 1e-9 else self._across + math.copysign(gain, change)
        wanted = self._x + self._across
        self._x = self.level.reach(wanted, self._y)
        if self._x != wanted:
            self._across = 0.0

    def _move_vertically(self, run: float) -> None:
        self._timer += 1
        if self._phase == "ground":
            moving = run or self._across
            self._pose = "squash" if self._steps < self._squash_until else "run" if moving else "idle"
            if self.level.ground(self._x) < self._y:
                self._phase, self._speed = "fall", 0.0
                self._grace_until = self._steps + self.rules.coyote_at(abs(self._across))
        elif self._phase == "wind_up":
            self._pose = "crouch"
            if self._timer == self.rules.anticipation:
                self._phase, self._timer = "rise", 0
        elif self._phase == "rise":
            self._rise()
        elif self._phase == "hold":
            if self._timer == self.rules.apex_hold:
                self._phase = "fall"
        elif not (self.rules.floats and self._steps <= self._grace_until):
            self._fall()

    def _rise(self) -> None:
        self._pose = "rise"
        self._y += self._distance()
        self._speed -= self.rules.gravity
        if self.rules.variable_height and not self._held and self._timer >= SHORTEST_RISE:
            self._speed = min(self._speed, 1.0)
        if self.rules.stall and (self._jumps - 1, self._timer) == (self.rules.stall[0], STALL_AFTER):
            self._stalled = self.rules.stall[1]
        if self._speed < 1e-9:
            self._phase = "hold" if self.rules.apex_hold else "fall"
            self._speed, self._timer = 0.0, 0

    def _fall(self) -> None:
        self._pose = "fall"
        self._speed = min(self._speed + self.rules.fall_gravity, self.rules.fastest_fall)
        self._y -= self._distance()
        ground = self.level.ground(self._x)
        if self._y > ground + 1e-9:
            return
        self._y, self._phase = ground, "ground"
        self._pose = "squash" if self.rules.landing_squash else "idle"
        self._squash_until = self._steps + self.rules.landing_squash
        pressed, self._buffered_at = self._buffered_at, None
        if pressed is None or self._discards():
            return
        if self._steps + 1 - pressed <= self.rules.buffer or (self.rules.keeps_held_press and self._held):
            self._fire_at = self._steps + 1 + self.rules.buffer_delay

    def _discards(self) -> bool:
        by_direction = {0: "none", 1: "into_wall", -1: "away"}
        case = "changing" if self._turned else by_direction[self._direction * self.level.heading]
        return case in self.rules.buffer_discards

    def _distance(self) -> float:
        return math.ceil(self._speed - 1e-9) if self.rules.whole_pixels else self._speed


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
