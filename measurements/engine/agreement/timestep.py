"""Find physics that runs at another rate than the picture: odd steps at a regular beat."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from measurements.engine.agreement.words import counted
from measurements.engine.results import Finding, OddStep, Reading

# Fewer beats than this could be stalls that happened to fall evenly.
LEAST_BEATS = 4
# Odd steps cannot be seen near the top or under a change of pose, so some gaps span several beats.
SINGLE_BEAT_SHARE = 0.15
ON_BEAT_SHARE = 0.9


def find_timestep(readings: Sequence[Reading]) -> Finding | None:
    flights = [trial.odd_steps for reading in readings for trial in reading.trials if trial.heights]
    short = [[step for step in steps if step.share < 1] for steps in flights]
    long = [[step for step in steps if step.share > 1] for steps in flights]
    odd = max(short, long, key=lambda kind: sum(map(len, kind)))
    beat = _beat(odd)
    if beat is None:
        return None
    share = statistics.median(step.share for steps in odd for step in steps)
    # An odd step has one tick more or fewer than the usual number, which its size gives away.
    usual_ticks = max(round(1 / abs(share - 1)), 1)
    game_fps = readings[0].game_fps
    rate = round(game_fps * (usual_ticks + (1 if share > 1 else -1) / beat), 1)
    what = "a longer step" if share > 1 else "a repeated picture" if usual_ticks == 1 else "a shorter step"
    return Finding(
        "timestep",
        f"The game's physics runs at about {rate:.0f} Hz under a {game_fps:.0f} fps picture, so the "
        "same jump can take one frame more or less. This is a result about the game, not the capture.",
        evidence=(
            f"{what.capitalize()} every {beat:.3g} frames: {counted(sum(map(len, odd)), 'time')} in "
            f"{counted(len(flights), 'jump')}",
        ),
        physics_hz=rate,
    )


def _beat(flights: Sequence[Sequence[OddStep]]) -> float | None:
    gaps = sorted(later.frame - step.frame for steps in flights for step, later in pairwise(steps))
    if len(gaps) < LEAST_BEATS or 2 * sum(map(bool, flights)) < len(flights):
        return None
    # A pose or a bump at the same point of every jump is regular too, but it has one gap to a jump.
    if (
        len({tuple(step.frame for step in steps) for steps in flights if steps}) == 1
        and max(map(len, flights)) < 4
    ):
        return None
    for shortest in sorted({gap for gap in gaps if gap >= 2}, reverse=True):
        singles = [gap for gap in gaps if shortest <= gap <= shortest + 1]
        for beat in (shortest, statistics.fmean(singles)):
            on_beat = [gap for gap in gaps if abs(gap - beat * max(round(gap / beat), 1)) < 1]
            if len(singles) >= max(SINGLE_BEAT_SHARE * len(gaps), 2) and len(on_beat) >= ON_BEAT_SHARE * len(
                gaps
            ):
                return sum(on_beat) / sum(max(round(gap / beat), 1) for gap in on_beat)
    return None
