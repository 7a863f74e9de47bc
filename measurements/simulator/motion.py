"""How far and how fast the character truly went, in heights of the game's picture and in seconds."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from measurements.simulator.bot import Bot
from measurements.simulator.scenery import HEIGHT
from measurements.simulator.truth import TrueTrial

MISFIT = 0.5  # pixels from a parabola. Rounding to whole pixels stays within it, and a speed limit does not
FEWEST_POINTS = 4

Extremes = tuple[float, float]


def true_motion(bot: Bot, trials: Sequence[TrueTrial]) -> dict[str, Extremes]:
    """The least and the greatest value of each quantity over the trials, whose events are game frames."""
    rate = bot.rules.game_fps
    jumps = [trial for trial in trials if trial.kind == "jump"]
    jumps = [trial for trial in jumps if not trial.tap] or jumps
    arcs = [list(_arc(bot, trial, rate)) for trial in jumps]
    values: dict[str, list[float]] = {}
    for name, value in chain(*arcs):
        if all(name in dict(arc) for arc in arcs):
            values.setdefault(name, []).append(value)
    if speeds := [trial.speed for trial in trials if trial.kind == "coyote" and trial.speed]:
        values["ledge_speed"] = [max(speeds) * (bot.rules.physics_hz or rate)]
    return {name: (min(seen) / HEIGHT, max(seen) / HEIGHT) for name, seen in values.items()}


def _arc(bot: Bot, trial: TrueTrial, rate: float) -> Iterator[tuple[str, float]]:
    if trial.rise is None or trial.apex is None or trial.fall is None or trial.landing is None:
        return
    rise = [state.y for state in bot.states[trial.rise - 1 : trial.apex]]
    # The ground cuts the landing's own step short.
    fall = [state.y for state in bot.states[trial.fall - 1 : trial.landing]]
    yield "jump_height", rise[-1] - rise[0]
    for speed, gravity in _parabolas(rise):
        yield "launch_speed", speed * rate
        yield "gravity_up", gravity * rate**2
    for _, gravity in _parabolas(fall):
        yield "gravity_down", gravity * rate**2


def _parabolas(heights: list[float]) -> Iterator[tuple[float, float]]:
    """The speed at the first height and the gravity, a frame. Nothing where no parabola fits.

    Whole pixels lie on no one parabola, so the fits without the first or the last height count too.
    """
    frames = np.arange(len(heights))
    if len(heights) < FEWEST_POINTS:
        return
    if np.abs(np.polyval(np.polyfit(frames, heights, 2), frames) - heights).max() > MISFIT:
        return
    for part in (slice(None), slice(1, None), slice(-1)):
        terms = np.polyfit(frames[part], heights[part], 2)
        yield float(terms[1]), float(-2 * terms[0])
