"""How much of the top of a jump the game's picture shows."""

from collections.abc import Sequence
from dataclasses import replace

from measurements.simulator.bot import Bot
from measurements.simulator.truth import TrueTrial
from measurements.simulator.views import plan_views, shows_ground

FINEST = 0.6  # game pixels; about one of the camera's


def with_tops(bot: Bot, trials: Sequence[TrueTrial]) -> list[TrueTrial]:
    """Adds how early each apex and how late each fall may seem, and whether the ground stays in view."""
    rules, states, views = bot.rules, bot.states, plan_views(bot.rules, bot.states)
    told = []
    for trial in trials:
        if trial.rise is None or trial.apex is None or trial.fall is None or trial.landing is None:
            told.append(trial)
            continue
        flight, top = range(trial.rise, trial.landing), states[trial.apex - 1].y
        groundless = [n for n in flight if not shows_ground(views[n])]
        # Only the layers behind are left then, and the nearest of those moves half as far.
        finest = FINEST * (2 if groundless and rules.parallax else 1)
        unsure = [n for n in flight if top - states[n].y < finest]
        if rules.blank_sky:
            unsure += groundless
        told.append(
            replace(
                trial, earliest_apex=min(unsure) + 1, latest_fall=max(unsure) + 1, groundless=bool(groundless)
            )
        )
    return told
