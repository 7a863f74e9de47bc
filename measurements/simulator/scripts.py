"""What the tidy player does for each protocol, and the way in to the loose one."""

import math
import random
from itertools import cycle, islice

from measurements.simulator.acts import (
    HOME,
    MIDDLE,
    USUAL_TRIALS,
    PlannedAct,
    lay_out,
    plan_acts,
    plays_loosely,
)
from measurements.simulator.bot import TAP, THUMB_RETURN, Bot, PlannedPress, spread_phases
from measurements.simulator.level import HALF_WIDTH, Level
from measurements.simulator.loose import LoosePlayer
from measurements.simulator.options import Play, Rules

LEAD = 16  # frames of standing at each end, where the character can be marked
RUN = 2.0
RUN_UP = 12  # steps from the start to the ledge
CREEP_REST = 7
PIT = -30.0  # deep enough to show that the character is not coming back
# From the window: its two sides first, so that four presses already try each of them twice.
AROUND_WINDOW = (0, 1, 0, 1, -1, 2, -2, 0, 1, -3)


def perform(
    script: str, trials: int | None, rules: Rules, play: Play, walk_frames: int = 0, wait_frames: int = 0
) -> Bot:
    """The player stands for `wait_frames` first, and walks about for `walk_frames` before and after."""
    if trials is not None and trials < 0:
        raise ValueError("trials cannot be negative.")
    if script not in USUAL_TRIALS:
        raise ValueError(f'There is no script "{script}". Choose jump, coyote, buffer or mixed.')
    heading = play.heading
    if plays_loosely(script, rules, play):
        acts = plan_acts(script, trials, rules, play)
        level = lay_out(acts, rules, heading)
        home = MIDDLE + heading * HOME

        def act(bot: Bot, trials: int | None, play: Play) -> None:
            # The walk at the end needs room on both sides.
            LoosePlayer(bot, play).perform([*acts, PlannedAct("walk_back")] if walk_frames else acts)

    elif script == "jump":
        level, home, act = Level(heading), MIDDLE - heading * 36, _jumps
    elif script == "coyote":
        level, home, act = Level(heading, ledge=MIDDLE), MIDDLE - heading * 36, _coyote
    else:
        home, act = MIDDLE + heading * 20, _buffer
        walled = play.case in ("into_wall", "away")
        level = Level(heading, wall=home + heading * HALF_WIDTH if walled else None)
    bot = Bot(rules, level, home)
    bot.wait(wait_frames)
    _walk_about(bot, walk_frames)
    start = bot.now
    bot.wait(LEAD)
    act(bot, trials, play)
    bot.wait(LEAD // 2)
    bot.action = (start, bot.now)
    _walk_about(bot, walk_frames)
    return bot


def _jumps(bot: Bot, trials: int | None, play: Play) -> None:
    count = 10 if trials is None else trials
    taps = random.Random(count).sample(range(count), min(play.taps, count))
    for index, phase in enumerate(spread_phases(count)):
        if play.running:
            bot.run = RUN * play.heading * (-1) ** index
            bot.wait(8)
        _take_off(bot, phase, tap=index in taps)
        bot.wait_until(lambda state: state.grounded)
        if play.running:
            bot.wait(4)
            bot.run = 0
        bot.wait(play.pause)


def _coyote(bot: Bot, trials: int | None, play: Play) -> None:
    level, home = bot.level, bot.state.x
    _jumps(bot, play.standing_jumps, Play(pause=play.pause))
    if play.creep:
        _creep(bot, play)
    for speed in play.speeds:
        for offset, phase in _attempts(bot.rules.coyote_at(speed), 0, trials, play):
            # The creep finds the boundary to within a pixel. Each run strides over that pixel.
            run_up = max(RUN_UP, 4 - offset) + 0.5
            bot.game.respawn(level.boundary + play.heading * (0.5 - run_up * speed))
            bot.wait(play.pause)
            bot.run = speed * play.heading
            left = bot.foresee(lambda state: not level.supports(state.x))
            bot.wait(left + offset - bot.now)
            press = PlannedPress("coyote", bot.now, bot.now + bot.full_hold, phase, speed=speed)
            bot.presses.append(press)
            bot.wait(press.release - bot.now)
            if bot.state.jump_of == len(bot.presses) - 1:
                bot.wait_until(lambda state: state.pose == "fall")
                bot.wait(3)
            bot.run = 0
    bot.game.respawn(home)
    bot.wait(play.pause)


def _creep(bot: Bot, play: Play) -> None:
    bot.run = play.heading
    bot.wait_until(lambda state: abs(state.x - bot.level.boundary) <= 8)
    while bot.level.supports(bot.state.x):
        bot.run = 0
        bot.wait(CREEP_REST)
        bot.run = play.heading * play.creep_step
        bot.wait(1)
    bot.run = 0
    bot.wait_until(lambda state: state.y < PIT)


def _buffer(bot: Bot, trials: int | None, play: Play) -> None:
    rules, home = bot.rules, bot.state.x
    attempts = _attempts(rules.buffer, min(1, rules.buffer), trials, play)
    if play.case in rules.buffer_discards and play.offsets is None and rules.buffer:
        # Only refusals of presses that the game otherwise accepts show that it discards them.
        attempts = [(rules.buffer - i % min(3, rules.buffer), phase) for i, (_, phase) in enumerate(attempts)]
    direction = {"none": 0, "into_wall": 1, "away": -1, "changing": 1}[play.case] * play.heading
    for (offset, phase), first_phase in zip(attempts, spread_phases(len(attempts)), strict=True):
        first = _take_off(bot, first_phase)
        bot.run = direction
        # Letting go sooner, to be ready for the early press, may bring the landing forward.
        while (landing := bot.foresee(lambda s: s.grounded)) + 1 - offset < first.release + THUMB_RETURN:
            first.release -= 1
            if first.release < max(bot.now, first.frame + TAP):
                raise ValueError(f"The jump is too short for a press {offset} frames before landing.")
        bot.wait(landing + 1 - offset - bot.now)
        release = max(landing + 1, bot.now) + rules.buffer_delay + bot.full_hold
        bot.presses.append(PlannedPress("buffer", bot.now, release, phase))
        if play.case == "changing":
            bot.wait(offset // 2)
            bot.run = -direction
        bot.wait(landing + 3 - bot.now)
        bot.run = direction if play.case == "into_wall" else 0
        bot.wait(release - bot.now)
        bot.wait_until(lambda state: state.grounded)
        _walk_to(bot, home)
        bot.wait(play.pause)


def _take_off(bot: Bot, phase: float, tap: bool = False) -> PlannedPress:
    press = PlannedPress("jump", bot.now, bot.now + (TAP if tap else bot.full_hold), phase, tap)
    bot.presses.append(press)
    bot.wait_until(lambda state: state.y > 0)
    return press


def _walk_to(bot: Bot, x: float) -> None:
    while abs(x - bot.state.x) >= RUN:
        bot.run = math.copysign(RUN if abs(x - bot.state.x) > 2 * RUN else 1, x - bot.state.x)
        bot.wait(1)
    bot.run = 0


def _walk_about(bot: Bot, frames: int) -> None:
    if frames:
        for sign in (-1, 1):
            bot.run = sign * bot.level.heading
            bot.wait(frames // 2)
        bot.run = 0


def _attempts(window: int, least: int, trials: int | None, play: Play) -> list[tuple[int, float]]:
    """Each press's offset and phase."""
    offsets = play.offsets
    if offsets is None:
        offsets = tuple(max(least, window + away) for away in AROUND_WINDOW)
    count = len(offsets) if trials is None else trials
    phases = spread_phases(count) if play.press_phase is None else [play.press_phase] * count
    return list(zip(islice(cycle(offsets), count), phases, strict=False))
