"""What the player does for each protocol."""

import math
import random
from itertools import cycle, islice

from measurements.simulator.game import HALF_WIDTH, Level
from measurements.simulator.options import Play, Rules
from measurements.simulator.player import Player, Press

MIDDLE = 112.0
LEAD = 16  # frames of standing at each end, where the character can be marked
RUN = 2.0
RUN_UP = 12  # steps from the start to the ledge
TAP = 3
THUMB_RETURN = 4  # frames that a thumb needs between letting go and the next contact
CREEP_REST = 7
PIT = -30.0  # deep enough to show that the character is not coming back
# From the window: its two sides first, so that four presses already try each of them twice.
AROUND_WINDOW = (0, 1, 0, 1, -1, 2, -2, 0, 1, -3)


def perform(script: str, trials: int | None, rules: Rules, play: Play, stroll: int = 0) -> Player:
    """`stroll` adds that many frames of walking about before and after."""
    if trials is not None and trials < 0:
        raise ValueError("trials cannot be negative.")
    heading = play.heading
    if script == "jump":
        level, home, act = Level(heading), MIDDLE - heading * 36, _jumps
    elif script == "coyote":
        level, home, act = Level(heading, ledge=MIDDLE), MIDDLE - heading * 36, _coyote
    elif script == "buffer":
        home, act = MIDDLE + heading * 20, _buffer
        walled = play.case in ("into_wall", "away")
        level = Level(heading, wall=home + heading * HALF_WIDTH if walled else None)
    else:
        raise ValueError(f'There is no script "{script}". Choose jump, coyote or buffer.')
    player = Player(rules, level, home)
    _stroll(player, stroll)
    start = player.now
    player.wait(LEAD)
    act(player, trials, play)
    player.wait(LEAD // 2)
    player.action = (start, player.now)
    _stroll(player, stroll)
    return player


def _jumps(player: Player, trials: int | None, play: Play) -> None:
    count = 10 if trials is None else trials
    taps = random.Random(count).sample(range(count), min(play.taps, count))
    for index, phase in enumerate(_spread(count)):
        if play.running:
            player.run = RUN * play.heading * (-1) ** index
            player.wait(8)
        _take_off(player, phase, tap=index in taps)
        player.wait_until(lambda state: state.grounded)
        if play.running:
            player.wait(4)
            player.run = 0
        player.wait(play.pause)


def _coyote(player: Player, trials: int | None, play: Play) -> None:
    level, home = player.level, player.state.x
    _jumps(player, play.standing_jumps, Play(pause=play.pause))
    if play.creep:
        _creep(player, play)
    for speed in play.speeds:
        for offset, phase in _attempts(player.rules.coyote_at(speed), 0, trials, play):
            # The creep finds the boundary to within a pixel. Each run strides over that pixel.
            run_up = max(RUN_UP, 4 - offset) + 0.5
            player.game.respawn(level.boundary + play.heading * (0.5 - run_up * speed))
            player.wait(play.pause)
            player.run = speed * play.heading
            left = player.foresee(lambda state: not level.supports(state.x))
            player.wait(left + offset - player.now)
            press = Press("coyote", player.now, player.now + _full_hold(player), phase, speed=speed)
            player.presses.append(press)
            player.wait(press.release - player.now)
            if player.state.jump_of == len(player.presses) - 1:
                player.wait_until(lambda state: state.pose == "fall")
                player.wait(3)
            player.run = 0
    player.game.respawn(home)
    player.wait(play.pause)


def _creep(player: Player, play: Play) -> None:
    player.run = play.heading
    player.wait_until(lambda state: abs(state.x - player.level.boundary) <= 8)
    while player.level.supports(player.state.x):
        player.run = 0
        player.wait(CREEP_REST)
        player.run = play.heading * play.creep_step
        player.wait(1)
    player.run = 0
    player.wait_until(lambda state: state.y < PIT)


def _buffer(player: Player, trials: int | None, play: Play) -> None:
    rules, home = player.rules, player.state.x
    attempts = _attempts(rules.buffer, min(1, rules.buffer), trials, play)
    if play.case in rules.buffer_discards and play.offsets is None and rules.buffer:
        # Only refusals of presses that the game otherwise accepts show that it discards them.
        attempts = [(rules.buffer - i % min(3, rules.buffer), phase) for i, (_, phase) in enumerate(attempts)]
    direction = {"none": 0, "into_wall": 1, "away": -1, "changing": 1}[play.case] * play.heading
    for (offset, phase), first_phase in zip(attempts, _spread(len(attempts)), strict=True):
        first = _take_off(player, first_phase)
        player.run = direction
        # Letting go sooner, to be ready for the early press, may bring the landing forward.
        while (landing := player.foresee(lambda s: s.grounded)) + 1 - offset < first.release + THUMB_RETURN:
            first.release -= 1
            if first.release < max(player.now, first.frame + TAP):
                raise ValueError(f"The jump is too short for a press {offset} frames before landing.")
        player.wait(landing + 1 - offset - player.now)
        release = max(landing + 1, player.now) + rules.buffer_delay + _full_hold(player)
        player.presses.append(Press("buffer", player.now, release, phase))
        if play.case == "changing":
            player.wait(offset // 2)
            player.run = -direction
        player.wait(landing + 3 - player.now)
        player.run = direction if play.case == "into_wall" else 0
        player.wait(release - player.now)
        player.wait_until(lambda state: state.grounded)
        _walk_to(player, home)
        player.wait(play.pause)


def _take_off(player: Player, phase: float, tap: bool = False) -> Press:
    press = Press("jump", player.now, player.now + (TAP if tap else _full_hold(player)), phase, tap)
    player.presses.append(press)
    player.wait_until(lambda state: state.y > 0)
    return press


def _full_hold(player: Player) -> int:
    """Frames of holding that give the full height."""
    rules = player.rules
    steps = rules.anticipation + math.ceil(rules.jump_speed / rules.gravity)
    return max(TAP, player.frames_for(steps)) + (rules.stall[1] if rules.stall else 0)


def _walk_to(player: Player, x: float) -> None:
    while abs(x - player.state.x) >= RUN:
        player.run = math.copysign(RUN if abs(x - player.state.x) > 2 * RUN else 1, x - player.state.x)
        player.wait(1)
    player.run = 0


def _stroll(player: Player, frames: int) -> None:
    if frames:
        for sign in (-1, 1):
            player.run = sign * player.level.heading
            player.wait(frames // 2)
        player.run = 0


def _attempts(window: int, least: int, trials: int | None, play: Play) -> list[tuple[int, float]]:
    """Each press's offset and phase."""
    offsets = play.offsets
    if offsets is None:
        offsets = tuple(max(least, window + away) for away in AROUND_WINDOW)
    count = len(offsets) if trials is None else trials
    phases = _spread(count) if play.press_phase is None else [play.press_phase] * count
    return list(zip(islice(cycle(offsets), count), phases, strict=False))


def _spread(count: int) -> list[float]:
    """Phases that cover the time between two reads evenly, in no order."""
    phases = [0.5] if count == 1 else [0.05 + 0.9 * index / (count - 1) for index in range(count)]
    random.Random(count).shuffle(phases)
    return phases
