"""What a loose player can do, in which order it does it, and the level that this needs."""

import math
import random
import re
from dataclasses import dataclass

from measurements.simulator.level import Level
from measurements.simulator.options import Play, Rules

AIMED = ("coyote", "buffer", "flip")  # these may be followed by an offset
AT_THE_LEDGE = ("creep", "coyote", "forget", "die", "fade_press")
ACTS = ("jump", "running_jump", "hop_up", "walk", "walk_back", "buffer", "flip", *AT_THE_LEDGE)
# Presses for each protocol's figures, in a film of about half a minute.
USUAL_TRIALS = {"jump": 14, "coyote": 12, "buffer": 20, "mixed": 11}

# From the middle of the picture, in the direction of the ledge.
STEP_EDGE, HOME, LEDGE, FLOOR_EDGE = -78.0, -38.0, -4.0, 82.0
MIDDLE = 112.0
USUAL_STEP = 12


@dataclass(frozen=True)
class PlannedAct:
    name: str
    offset: int | None = None  # None: the player aims at the window's edge, and scatters


def plays_loosely(script: str, rules: Rules, play: Play) -> bool:
    """The tidy scripts know only flat ground and instant stops."""
    course = rules.momentum or rules.step or rules.floor_below or rules.pit
    return bool(script == "mixed" or play.player is not None or play.acts or course)


def plan_acts(script: str, trials: int | None, rules: Rules, play: Play) -> list[PlannedAct]:
    if play.case not in ("none", "changing"):
        raise ValueError('The loose player knows only the cases "none" and "changing".')
    return [_parse(act) for act in play.acts or _session(script, trials, rules, play)]


def lay_out(acts: list[PlannedAct], rules: Rules, heading: int) -> Level:
    """What the rules ask for, and whatever else the acts need."""
    names = {act.name for act in acts}
    pit = rules.pit or bool(names & {"die", "fade_press"})
    step = rules.step or (USUAL_STEP if "hop_up" in names else 0)
    has_ledge = pit or rules.floor_below or names & set(AT_THE_LEDGE)
    floor_edge = MIDDLE + heading * (FLOOR_EDGE if pit else math.inf)
    return Level(
        heading,
        ledge=MIDDLE + heading * LEDGE if has_ledge else None,
        step=(MIDDLE + heading * STEP_EDGE, step) if step else None,
        floor=(floor_edge, rules.floor_below) if rules.floor_below else None,
        home=MIDDLE + heading * HOME,
    )


def _parse(act: str) -> PlannedAct:
    match = re.fullmatch(r"(\w+)(?: (-?\d+))?", act)
    if not match or match[1] not in (AIMED if match[2] else ACTS):
        raise ValueError(f'There is no act "{act}". Choose from {", ".join(ACTS)}.')
    return PlannedAct(match[1], int(match[2]) if match[2] else None)


def _session(script: str, trials: int | None, rules: Rules, play: Play) -> list[str]:
    """The protocol's own acts, with ordinary play shuffled in."""
    rng = random.Random(f"session {play.player or 0}")
    count = USUAL_TRIALS[script] if trials is None else trials
    early = "flip" if play.case == "changing" else "buffer"
    opening, body = {
        "jump": (["jump"][:count], ["jump"] * (count - 1)),
        "coyote": (["jump"] * play.standing_jumps, ["coyote"] * count + ["forget"]),
        "buffer": ([], [early] * count + ["jump"]),  # the plain jump is a forgotten early press
        "mixed": (["jump"], ["coyote", "buffer"] * count + ["flip", "forget"]),
    }[script]
    if script in ("coyote", "mixed") and play.creep:
        opening.append("creep")
    body += ["running_jump"] + ["walk"] * (script in ("jump", "buffer"))
    body += ["hop_up"] * bool(rules.step) + [rng.choice(("die", "fade_press", "fade_press"))] * rules.pit
    rng.shuffle(body)
    return opening + body
