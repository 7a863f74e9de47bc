"""`input_to_rise`, and responses that spread over more than a frame."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.agreement.causes import MESSAGES, blame
from measurements.engine.agreement.counts import EXACT_TRIALS, POORLY_SEEN
from measurements.engine.agreement.words import counted
from measurements.engine.delay import Response, bound_delay, together
from measurements.engine.results import Cause, Figure, Finding, Reading, Trial

# An error that every trial shares: the sensor's read-out and the pixels' response are known only so well.
SHARED_DOUBT_MS = 1.5
MISTIMED_ONE_IN = 10

HIDDEN_CAP = (
    "The thumb hides the button, so the moment at which it reaches the bottom is not seen. Press with the "
    "tip of the thumb, or film from the side that it leaves clear."
)
POORLY_TIMED = (
    "The responses spread over more than one frame, but the button is not seen well enough to blame the "
    "game. Film it closer and brighter, with more of its cap in view."
)
JITTER = (
    "The time from the button to the picture varies by more than one frame. A wireless controller, a "
    "television's processing or variable refresh does that. Use a cable and the display's game mode."
)


def response_figure(runs: Sequence[Reading], *, has_timestep: bool) -> tuple[Figure, list[Finding]]:
    period = 1000 / runs[0].game_fps
    trials, responses = _responses(runs)
    if not responses:
        return Figure("open", None, None, needs="No jump follows a press. Film ten plain standing jumps."), []
    times = [response.ms for response in responses]
    shortest, longest = round(min(times), 1), round(max(times), 1)
    delay = bound_delay(responses, period)
    sound = [response for trial, response in zip(trials, responses, strict=True) if not trial.doubts]
    least, most = (max(math.floor(time / period) + more, 1) for time, more in ((shortest, 0), (longest, 1)))
    widest = Figure("open", least, most, len(times), shortest, longest)
    if not delay.is_steady and (not sound or bound_delay(sound, period).is_steady):
        figure = replace(widest, needs=POORLY_SEEN.format(noun="jump"))
        return figure, [_explain(trials, responses, period, ("input_to_rise",), has_timestep)]
    if not delay.is_steady and _may_be_the_thumb(runs, responses, period):
        return replace(widest, needs=POORLY_TIMED), []
    if not delay.is_steady:
        # Each press is taken to have come midway between two reads; no more can be known of one press.
        values = sorted(Counter(max(round(time / period), 1) for time in times).items())
        figure = Figure("disagree", values[0][0], values[-1][0], len(times), shortest, longest, tuple(values))
        return figure, [_explain(trials, responses, period, ("input_to_rise",), has_timestep)]

    reach = together(delay, math.hypot(SHARED_DOUBT_MS, max(run.shared_doubt_ms for run in runs)))
    low = max(math.floor((delay.middle_ms - reach) / period) + 1, 1)
    high = max(math.floor((delay.middle_ms + reach) / period) + 1, 1)
    if any(run.filming and run.filming.is_cap_hidden for run in runs):
        # The thumb moves on after the contact has closed, so the response may be longer than it looks.
        high, needs = max(high, low + 1), HIDDEN_CAP
    elif len(times) < EXACT_TRIALS:
        needs = f"Film {counted(EXACT_TRIALS - len(times), 'more jump')}; {EXACT_TRIALS} must agree."
    elif low != high:
        needs = (
            f"The delay is {delay.min_ms:.0f} to {delay.max_ms:.0f} ms, too near a whole number of "
            "frames to say which side it is on. More jumps or a faster camera may settle it. "
            "The milliseconds stand."
        )
    else:
        return Figure("exact", low, high, len(times), shortest, longest), []
    return Figure("open", low, high, len(times), shortest, longest, needs=needs), []


def unsteady_response(runs: Sequence[Reading]) -> list[Finding]:
    """For window runs, whose offsets rest on each run's own delay."""
    findings = []
    for run in runs:
        trials, responses = _responses([run])
        period = 1000 / run.game_fps
        is_steady = not responses or bound_delay(responses, period).is_steady
        if not is_steady and not _may_be_the_thumb([run], responses, period):
            findings.append(_explain(trials, responses, period, (run.protocol,), has_timestep=False))
    return findings


def _may_be_the_thumb(runs: Sequence[Reading], responses: Sequence[Response], period: float) -> bool:
    """Under a thumb one press in ten can be timed by the wrong movement, and all can if the cap is hidden."""
    if any(run.filming and run.filming.is_cap_hidden for run in runs):
        return True
    ordered = sorted(responses, key=lambda response: response.ms)
    spare = math.ceil(len(ordered) / MISTIMED_ONE_IN)
    return any(run.shared_doubt_ms for run in runs) and any(
        not rest or bound_delay(rest, period).is_steady for rest in (ordered[spare:], ordered[:-spare])
    )


def _responses(runs: Sequence[Reading]) -> tuple[list[Trial], list[Response]]:
    """Every response, as it would be at the first run's rows of the screen."""
    pairs = [
        (trial, Response(trial.response_ms - run.row_ms + runs[0].row_ms, trial.response_doubt_ms))
        for run in runs
        for trial in run.trials
        if trial.kind == "jump" and trial.response_ms is not None
    ]
    return [trial for trial, _ in pairs], [response for _, response in pairs]


def _explain(
    trials: list[Trial],
    responses: list[Response],
    period: float,
    figures: tuple[str, ...],
    has_timestep: bool,
) -> Finding:
    doubt = blame(trials, lambda kept: not bound_delay([responses[at] for at in kept], period).is_steady)
    cause: Cause = "timestep" if has_timestep else doubt or "input_jitter"
    times = ", ".join(f"{time:.0f}" for time in sorted(response.ms for response in responses))
    evidence = f"Responses of {times} ms, where one frame is {period:.1f} ms"
    return Finding(cause, MESSAGES.get(cause, JITTER), figures, (evidence,))
