"""A player who plays as a person does. It only holds the pad and presses the button."""

import copy
import math
import random
from collections.abc import Callable, Sequence

from measurements.simulator.acts import HOME, MIDDLE, STEP_EDGE, PlannedAct
from measurements.simulator.bot import THUMB_RETURN, Bot, PlannedPress, spread_phases
from measurements.simulator.options import Play

NEAR_HOME = 10  # pixels
CREEP_FROM = 5  # pixels before the boundary
CREEP_REST = 7
RUN_UP = 12  # pixels at full speed, at the least
RUN_ON = 5  # frames for which the pad stays held after a press at the ledge
DRIFT = 4  # frames for which the first direction of a flip is held before the press
LATEST_AIM = 8  # people do not press this far outside a window
STRIDE_TRIES = 8


class LoosePlayer:
    """Each act begins by getting back from wherever the last one ended."""

    def __init__(self, bot: Bot, play: Play) -> None:
        self._bot, self._play, self._rules, self._level = bot, play, bot.rules, bot.level
        self._rng = random.Random(f"player {play.player or 0}")
        self._heading, self._home = play.heading, MIDDLE + play.heading * HOME
        self._even_phases: list[float] = []

    def perform(self, acts: Sequence[PlannedAct]) -> None:
        if self._play.player is None:
            self._even_phases = spread_phases(sum(act.name in ("jump", "buffer", "flip") for act in acts))
        plain: dict[str, Callable[[], object]] = {
            "jump": self._jump,
            "running_jump": self._running_jump,
            "hop_up": self._hop_up,
            "walk": self._walk,
            "walk_back": self.walk_back,
            "creep": self._creep,
            "forget": self._forget,
            "die": self._die,
            "fade_press": self._fade_press,
        }
        for act in acts:
            if act.name == "coyote":
                self._coyote(act.offset)
            elif act.name in ("buffer", "flip"):
                self._buffer(act.offset, flip=act.name == "flip")
            else:
                plain[act.name]()
            self._settle()

    def walk_back(self) -> None:
        if self._bot.state.y != 0 or abs(self._bot.state.x - self._home) > NEAR_HOME:
            self._go_to(self._home)
        self._pause()

    def _jump(self) -> PlannedPress:
        self.walk_back()
        return self._press(self._even_phases.pop() if self._even_phases else None)

    def _running_jump(self) -> None:
        self._go_to(MIDDLE + self._heading * (STEP_EDGE + 10))
        self._pause()
        self._bot.run = self._heading * self._rules.run_speed
        self._bot.wait(self._rules.momentum // 2 + 4)
        self._press()
        self._steer_to(self._home + self._heading * 26)

    def _hop_up(self) -> None:
        self._go_to(MIDDLE + self._heading * (STEP_EDGE + 14))
        self._pause()
        self._climb(self._level.footing(MIDDLE + self._heading * STEP_EDGE))

    def _walk(self) -> None:
        for side in self._rng.sample((-1, 1), 2):
            self._go_to(self._home + side * self._rng.uniform(12, 24))

    def _creep(self) -> None:
        bot, rules = self._bot, self._rules
        self._go_to(self._level.boundary - self._heading * (CREEP_FROM + rules.run_speed))
        # With momentum, a tap of n frames moves the character by n² times its acceleration.
        tap = max(1, math.isqrt(int(self._play.creep_step * rules.momentum / rules.run_speed)))
        while self._level.supports(bot.state.x):
            bot.wait(CREEP_REST + self._rng.randrange(3))
            bot.run = self._heading * (rules.run_speed if rules.momentum else self._play.creep_step)
            bot.wait(tap)
            self._stop()
        bot.wait_until(lambda state: state.y < 0)

    def _coyote(self, offset: int | None) -> None:
        bot = self._bot
        exact = offset is not None
        if offset is None:
            offset = self._aim(self._rules.coyote_at(self._rules.run_speed), -2, math.inf)
        left = self._run_at_ledge(mid_stride=exact)
        if left + offset < bot.now:
            raise ValueError(f"The run is too short for a press {-offset} frames before the ledge.")
        bot.wait(left + offset - bot.now)
        self._press(self._window_phase(), hold=self._rules.buffer)
        bot.wait(max(RUN_ON, 2 - offset))

    def _forget(self) -> None:
        left = self._run_at_ledge()
        self._bot.wait(left + RUN_ON + self._rng.randrange(4) - self._bot.now)

    def _die(self) -> None:
        self._run_at_ledge()
        self._bot.wait_until(lambda state: self._level.ground(state.x) == -math.inf)
        self._bot.run = 0
        self._bot.wait_until(lambda state: not state.alive)

    def _fade_press(self) -> None:
        self._die()
        self._bot.wait(self._rng.randrange(self._rules.fade // 2 + 1))
        self._press()

    def _buffer(self, offset: int | None, flip: bool) -> None:
        bot, rules = self._bot, self._rules
        first = self._jump()
        first.release = first.frame + bot.full_hold
        bot.wait_until(lambda state: state.pose == "fall")
        landing = bot.foresee(lambda state: state.grounded)
        earliest = landing + 1 - max(first.release + THUMB_RETURN, bot.now)
        if offset is None:
            offset = self._aim(rules.buffer, int(flip), earliest)
        if offset > earliest:
            raise ValueError(f"The jump is too short for a press {offset} frames before landing.")
        direction = math.copysign(rules.run_speed, self._home - bot.state.x) if flip else 0
        bot.wait(landing + 1 - offset - DRIFT - bot.now)
        bot.run = direction
        bot.wait(landing + 1 - offset - bot.now)
        self._press(self._window_phase(), hold=max(offset, 0) + rules.buffer_delay)
        bot.wait(offset // 2)
        bot.run = -direction
        bot.wait(landing + 3 - bot.now)

    def _aim(self, window: int, least: int, most: float) -> int:
        """An offset meant for the window's edge, so that about half of the presses fail."""
        offset = round(self._rng.gauss(max(window, 1) + 0.5, self._play.scatter))
        if offset < least or offset > most:  # turned back, so that the limits are not the commonest offsets
            offset = 2 * least - offset if offset < least else 2 * int(most) - offset
        return int(max(least, min(offset, most, window + LATEST_AIM)))

    def _window_phase(self) -> float | None:
        return self._play.press_phase if self._play.player is None else None

    def _press(self, phase: float | None = None, hold: int = 0) -> PlannedPress:
        """Held for the full height, and for `hold` frames more."""
        bot = self._bot
        release = bot.now + bot.full_hold + hold + self._rng.randint(1, 5)
        # What the press was is decided afterwards, by what happened around it.
        press = PlannedPress("jump", bot.now, release, phase or self._rng.uniform(0.01, 0.99))
        bot.presses.append(press)
        return press

    def _run_at_ledge(self, mid_stride: bool = False) -> int:
        """Starts the run, and gives the first frame that will be past the boundary."""
        bot, level, speed = self._bot, self._level, self._rules.run_speed
        needed = RUN_UP + speed * (self._rules.momentum / 2 + 2)
        if bot.state.y != 0 or abs(bot.state.x - level.boundary) < needed:
            self._go_to(level.boundary - self._heading * (needed + self._rng.uniform(2, 8)))
        self._pause()
        if mid_stride:
            # A slow start shifts every later stride, until one has the boundary in its middle.
            bot.run = self._heading * speed / STRIDE_TRIES
            bot.wait(min(range(STRIDE_TRIES), key=self._off_mid_stride))
        bot.run = self._heading * speed
        return bot.foresee(lambda state: not level.supports(state.x))

    def _off_mid_stride(self, slow_frames: int) -> float:
        game, speed = copy.copy(self._bot.game), self._rules.run_speed
        for _ in range(slow_frames):
            game.tick(False, self._bot.run)
        while self._level.supports((state := game.tick(False, self._heading * speed)).x):
            pass
        return abs(abs(state.x - self._level.boundary) - speed / 2)

    def _go_to(self, x: float) -> None:
        """To a place on the level that the character started on."""
        bot = self._bot
        if bot.state.y < 0:
            bot.run = -self._heading * self._rules.run_speed
            bot.wait_until(lambda state: abs(state.x - self._level.boundary) < 5 * self._rules.run_speed)
            self._climb(self._level.boundary)
        self._steer_to(x)
        self._settle()

    def _climb(self, face: float) -> None:
        bot, before = self._bot, self._bot.state.y
        self._press()
        bot.run = -self._heading * self._rules.run_speed
        bot.wait_until(lambda state: state.y > before)
        bot.wait_until(lambda state: state.grounded or (face - state.x) * self._heading > 4)
        self._settle()
        if bot.state.y <= before:
            raise ValueError("The jump is too low for the step or the floor below.")

    def _steer_to(self, x: float) -> None:
        """Lets go of the pad where the character will slide to about `x`."""
        bot, rules = self._bot, self._rules
        side = math.copysign(1, x - bot.state.x)
        slide = rules.momentum / rules.run_speed / 2
        if abs(x - bot.state.x) > rules.run_speed:
            bot.run = side * rules.run_speed
            bot.wait_until(lambda state: (x - state.x) * side <= slide * state.speed**2 + rules.run_speed / 2)
        bot.run = 0

    def _stop(self) -> None:
        self._bot.run = 0
        while self._bot.state.speed:
            self._bot.wait(1)

    def _settle(self) -> None:
        """Until the button is up and the character stands still, after a death if need be."""
        bot = self._bot
        bot.run = 0
        if bot.presses:
            bot.wait(bot.presses[-1].release + THUMB_RETURN - bot.now)
        bot.wait_until(lambda state: state.at_rest and state.pose != "crouch")

    def _pause(self) -> None:
        self._bot.wait(self._play.pause + self._rng.randint(0, self._play.pause // 2))
