"""Sorts a loose player's presses into trials and play, by what the game's state was around each."""

from dataclasses import dataclass, replace
from typing import Literal

from measurements.simulator.bot import Bot
from measurements.simulator.truth import TrueTrial, flips, with_arc

Reason = Literal["running", "other_level", "death", "in_the_air", "other_protocol"]
# Every protocol has standing jumps, which give the response.
KINDS = {
    "jump": ("jump",),
    "coyote": ("jump", "coyote"),
    "buffer": ("jump", "buffer"),
    "mixed": ("jump", "coyote", "buffer"),
}


@dataclass(frozen=True)
class TruePlay:
    """A press that is no trial."""

    input: int
    release: int
    reason: Reason


def sort_presses(script: str, bot: Bot) -> list[TrueTrial | TruePlay]:
    """One for each press, in order."""
    presses: list[TrueTrial | TruePlay] = []
    for index, press in enumerate(bot.presses):
        found = _sort(bot, index)
        if isinstance(found, TrueTrial) and found.kind not in KINDS[script]:
            found = "other_protocol"
        presses.append(found if isinstance(found, TrueTrial) else TruePlay(press.frame, press.release, found))
    return presses


def _sort(bot: Bot, index: int) -> TrueTrial | Reason:
    states, press = bot.states, bot.presses[index]
    effect = next(n for n in range(press.frame, len(states)) if states[n].presses_read > index)
    before = states[effect - 1]
    if not before.alive:
        return "death"
    end = next((n for n in range(effect, len(states)) if not states[n].alive), len(states))
    jump = [n for n in range(effect, end) if states[n].jump_of == index]
    trial = TrueTrial("jump", press.frame, press.release, accepted=bool(jump), phase=press.phase)
    flown = with_arc(trial, bot, jump) if jump else trial

    # The flight that the press falls in, or that ended in the frame before it.
    footing = max(n for n in range(effect - 1) if states[n].grounded)
    flight = states[footing + 1 : effect]
    jumped = any(state.pose in ("crouch", "rise") for state in flight)
    if jumped and (before.pose == "fall" or (before.grounded and len(flight) > 1)):
        return _as_buffer(flown, bot, effect, end)
    if not before.grounded:
        if jumped or states[footing].y != 0:
            return "in_the_air"
        # One that was buffered, and fired on the floor below, was refused at the ledge.
        return _as_coyote(
            flown if effect in jump else replace(trial, accepted=False), bot, footing + 1, effect
        )
    if before.y == 0 and not bot.level.supports(states[effect].x):
        return _as_coyote(flown, bot, effect, effect)
    if before.speed:
        return "running"
    if not jump:  # in the wind-up of another jump
        return "in_the_air"
    return "other_level" if flown.landing is None or states[flown.landing].y != before.y else flown


def _as_coyote(trial: TrueTrial, bot: Bot, left: int, effect: int) -> TrueTrial:
    return replace(trial, kind="coyote", left=left, offset=effect - left, speed=abs(bot.states[left].speed))


def _as_buffer(trial: TrueTrial, bot: Bot, effect: int, end: int) -> TrueTrial | Reason:
    states = bot.states
    landing = next((n for n in range(effect - 1, end) if states[n].grounded), None)
    if landing is None:
        return "death"
    trial = replace(trial, kind="buffer", offset=landing + 1 - effect, flipped=flips(bot, effect, landing))
    if trial.rise is None or effect > landing:
        return trial
    delay = trial.rise - (landing + 1) - trial.counts["anticipation"]
    return replace(trial, counts=trial.counts | {"buffer_delay": delay})
