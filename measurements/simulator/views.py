"""Where the game's view is in each frame."""

import math
from collections.abc import Sequence

from measurements.simulator import scenery
from measurements.simulator.game import GameState
from measurements.simulator.options import Rules

LOWEST_LOCKED = -24  # a locked view lets a character fall out of the picture below this
View = tuple[float, float]  # how far it has moved right and up


def plan_views(rules: Rules, states: Sequence[GameState]) -> list[View]:
    views = [_locked(state) for state in states] if rules.follow == "locked" else _eased(rules, states)
    return [(x, y + rules.raise_view) for x, y in views]


def shows_ground(view: View) -> bool:
    """Whether two rows or more of the ground that the character starts on are in the picture."""
    return scenery.GROUND + view[1] <= scenery.HEIGHT - 2


def _locked(state: GameState) -> View:
    """In half pixels, which is as finely as the layers can be placed."""
    return round(2 * (state.x - scenery.WIDTH / 2)) / 2, round(2 * max(state.y, LOWEST_LOCKED)) / 2


def _eased(rules: Rules, states: Sequence[GameState]) -> list[View]:
    views: list[View] = []
    x = y = 0.0
    steps = 0
    for state in states:
        ease = 1 if state.cut else 1 - (1 - rules.follow_ease) ** (state.steps - steps)
        steps = state.steps
        if rules.follow in ("x", "xy"):
            x += ease * (_within(state.x - scenery.WIDTH / 2, scenery.REACH_X) - x)
        if rules.follow in ("y", "xy"):
            y += ease * (_within(state.y, scenery.REACH_Y) - y)
        views.append((math.floor(x + 0.5), math.floor(y + 0.5)))
    return views


def _within(value: float, reach: float) -> float:
    return max(-reach, min(reach, value))
