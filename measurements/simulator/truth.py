"""What happened in the game, from its own state. Everything here is in game frames."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from measurements.simulator.acts import plays_loosely
from measurements.simulator.bot import Bot
from measurements.simulator.options import Play, Rules


@dataclass(frozen=True)
class TrueTrial:
    """One press. Events are None where they did not happen, or a cut came first."""

    kind: Literal["jump", "coyote", "buffer"]
    input: int
    release: int
    accepted: bool
    rise: int | None = None
    apex: int | None = None
    fall: int | None = None
    landing: int | None = None
    left: int | None = None  # first past the ledge's boundary
    offset: int | None = None
    speed: float | None = None  # game pixels a step
    tap: bool = False
    flipped: bool = False  # the direction changed between an early press and the landing
    phase: float = 0.5  # how long before the game's read the contact closed, in frames
    # Between these the picture does not show whether the character moves up or down.
    earliest_apex: int | None = None
    latest_fall: int | None = None
    groundless: bool = False  # the ground leaves the picture during the jump
    counts: dict[str, int] = field(default_factory=dict)  # this trial's own figures, in game frames
    response_ms: float | None = None  # from the contact to the picture of the rise


def read_trials(bot: Bot) -> list[TrueTrial]:
    return [_read_trial(bot, index) for index in range(len(bot.presses))]


def _read_trial(bot: Bot, index: int) -> TrueTrial:
    states, press = bot.states, bot.presses[index]
    end = _first((n for n in range(press.frame + 1, len(states)) if states[n].cut), len(states))
    effect = _first((n for n in range(press.frame, end) if states[n].presses_read > index), end)
    jump = [n for n in range(effect, end) if states[n].jump_of == index]
    trial = TrueTrial(
        press.kind,
        press.frame,
        press.release,
        bool(jump),
        speed=press.speed,
        tap=press.tap,
        phase=press.phase,
    )
    if jump:
        trial = with_arc(trial, bot, jump)
    if press.kind == "coyote":
        start = max(n for n in range(press.frame + 1) if states[n].cut)
        left = next((n for n in range(start, end) if not bot.level.supports(states[n].x)), None)
        return replace(trial, left=left, offset=None if left is None else effect - left)
    if press.kind == "buffer":
        flight = next(n for n in range(bot.presses[index - 1].frame, end) if states[n].y > 0)
        landing = next(n for n in range(flight, end) if states[n].grounded)
        trial = replace(trial, offset=landing + 1 - effect, flipped=flips(bot, effect, landing))
        if trial.rise is not None and effect <= landing:
            delay = trial.rise - (landing + 1) - trial.counts["anticipation"]
            return replace(trial, counts=trial.counts | {"buffer_delay": delay})
    return trial


def with_arc(trial: TrueTrial, bot: Bot, frames: list[int]) -> TrueTrial:
    states = bot.states
    upward = [n for n in frames if states[n].y > states[n - 1].y]
    rise, apex = upward[0], upward[-1] + 1
    fall = next(n for n in frames if n > rise and states[n].y < states[n - 1].y)
    landing = next((n for n in frames if n >= fall and states[n].grounded), None)
    counts = {
        "anticipation": sum(states[n].pose == "crouch" for n in frames),
        "rise_to_apex": apex - rise,
        "apex_hold": fall - apex,
    }
    if landing is not None:
        counts |= {"fall_to_landing": landing - fall, "air_time": landing - rise}
    return replace(trial, rise=rise, apex=apex, fall=fall, landing=landing, counts=counts)


def flips(bot: Bot, first: int, last: int) -> bool:
    return any(bot.states[n - 1].direction * bot.states[n].direction < 0 for n in range(first, last + 1))


def true_figures(
    script: str, bot: Bot, trials: list[TrueTrial], play: Play, delays: Iterable[float]
) -> dict[str, int]:
    """Only figures that have one true value. Taps count only where there is no held jump.

    `delays` are the display's, in game frames: one for each that it gives.
    """
    rules = bot.rules
    jumps = [trial for trial in trials if trial.kind == "jump"]
    jumps = [trial for trial in jumps if not trial.tap] or jumps
    values: dict[str, set[int]] = {}
    for trial in jumps:
        for name, count in trial.counts.items():
            values.setdefault(name, set()).add(count)
    values["buffer_delay"] = {t.counts["buffer_delay"] for t in trials if "buffer_delay" in t.counts}
    if rules.physics_hz in (None, rules.game_fps):
        if not rules.input_jitter_ms:
            values["input_to_rise"] = {math.floor(delay) + rules.anticipation + 1 for delay in delays}
        values["coyote"] = {rules.coyote_at(speed) for speed in ledge_speeds(script, rules, play)}
        if script in ("buffer", "mixed") and not rules.keeps_held_press:
            values["buffer"] = {0 if play.case in rules.buffer_discards else rules.buffer}
    return {name: min(seen) for name, seen in values.items() if len(seen) == 1}


def ledge_speeds(script: str, rules: Rules, play: Play) -> tuple[float, ...]:
    if script not in ("coyote", "mixed"):
        return ()
    return (rules.run_speed,) if plays_loosely(script, rules, play) else play.speeds


def _first(frames: Iterable[int], otherwise: int) -> int:
    return next(iter(frames), otherwise)
