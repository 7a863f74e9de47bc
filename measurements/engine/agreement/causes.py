"""Look for the reason why trials contradict each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from measurements.engine.agreement.counts import contradict, is_skipping, is_sound
from measurements.engine.agreement.words import counted, frames, spoken
from measurements.engine.results import Bounds, Cause, Doubt, Finding, Trial, overlap

# A step of less than this share of its neighbours is a repeated picture.
STALL_SHARE = 0.25
# The game reads the release once a frame too, so holds this close may come out in either order.
HOLD_SLACK_FRAMES = 1.25
# Speeds are measured to about this share of the fastest.
SPEED_SLACK = 0.04
# The ends of a trend must be this many slacks apart, or chance could have put them in order.
TREND_SLACKS = 1.5
# A press is only accepted or refused, so one odd press differs from the rest in hold and speed by chance.
PRESSES_EACH_WAY = 2

MESSAGES: dict[Cause, str] = {
    "timestep": "",  # the timestep's own finding says it
    "hold_length": "The figure follows how long the button was held. Hold it through every jump, and file "
    "taps as a variant of their own.",
    "speed": "The figure follows the character's speed. Keep to one speed, or film each in a run of its own.",
    "dropped_frames": "The odd trials lie over frames that the file has lost, or stalls of the game. "
    "Let the phone cool, close other programs on the game's machine, and film again.",
    "tracking": "The character was lost or hidden in the odd trials. "
    "Film where nothing passes in front of it.",
    "unknown": "The trials contradict each other, and no known cause fits: not the physics rate, the hold, "
    "the speed, dropped frames or the tracking. Check the odd trials by eye.",
}


@dataclass(frozen=True)
class TrialCount:
    """What one trial says that a figure is."""

    trial: Trial
    bounds: Bounds
    words: str = ""
    is_outcome: bool = False  # it says only that the press was accepted, or refused


def explain(name: str, values: Sequence[TrialCount], period_ms: float, *, has_timestep: bool) -> Finding:
    cause, describe = _cause(values, period_ms, has_timestep)
    groups: dict[str, list[Trial]] = {}
    for value in sorted(values, key=lambda value: value.bounds):
        groups.setdefault(value.words or frames(value.bounds), []).append(value.trial)
    evidence = tuple(
        f"{spoken(name).capitalize()}: {words} in {counted(len(trials), 'trial')}{describe(trials)}"
        for words, trials in groups.items()
    )
    return Finding(cause, MESSAGES[cause], (name,), evidence)


def suffers(trial: Trial, doubt: Doubt) -> bool:
    stalled = any(step.share < STALL_SHARE for step in trial.odd_steps)
    return doubt in trial.doubts or (doubt == "dropped_frames" and (stalled or is_skipping(trial)))


def blame(trials: Sequence[Trial], still_contradict: Callable[[list[int]], bool]) -> Doubt | None:
    """The kind of doubt without whose trials the rest agree."""
    kinds: tuple[Doubt, ...] = ("dropped_frames", "tracking")
    for suspects in (kinds[:1], kinds[1:], kinds):
        clean = [at for at, trial in enumerate(trials) if not any(suffers(trial, kind) for kind in suspects)]
        if len(clean) < len(trials) and not (clean and still_contradict(clean)):
            return suspects[0]
    return None


def _cause(
    values: Sequence[TrialCount], period_ms: float, has_timestep: bool
) -> tuple[Cause, Callable[[list[Trial]], str]]:
    trials = [value.trial for value in values]
    is_poorly_seen = not contradict([value.bounds for value in values if is_sound(value.trial, has_timestep)])
    outcomes = [value.trial for value in values if value.is_outcome]
    refused = [trial for trial in outcomes if not trial.accepted]
    is_repeated = not outcomes or min(len(refused), len(outcomes) - len(refused)) >= PRESSES_EACH_WAY
    if (
        is_repeated
        and not is_poorly_seen
        and all(_was_let_go_in_time(trial, period_ms) for trial in refused)
        and _follows(values, [trial.held_ms for trial in trials], HOLD_SLACK_FRAMES * period_ms)
    ):
        return "hold_length", lambda some: _extent("held", [t.held_ms for t in some], ".0f", "ms")
    if has_timestep:
        return "timestep", lambda _: ""
    if doubt := blame(trials, lambda kept: contradict([values[at].bounds for at in kept])):
        return doubt, lambda some: _places([t for t in some if suffers(t, doubt)])
    speeds = [trial.speed for trial in trials]
    if is_repeated and _follows(values, speeds, max(SPEED_SLACK * max(s or 0 for s in speeds), 0.005)):
        return "speed", lambda some: _extent("at", [t.speed for t in some], ".2f", "screen widths a second")
    return "unknown", _places


def _was_let_go_in_time(trial: Trial, period_ms: float) -> bool:
    """Whether the release came before the game chose. People let go because they see a press refused."""
    waited = max(trial.offsets) if trial.kind == "buffer" else 0
    return trial.held_ms is not None and trial.held_ms <= (waited + HOLD_SLACK_FRAMES) * period_ms


def _follows(values: Sequence[TrialCount], amounts: Sequence[float | None], slack: float) -> bool:
    """Whether every pair of trials that differ is ordered the same way by `amounts`."""
    known = [
        (value.bounds, amount) for value, amount in zip(values, amounts, strict=True) if amount is not None
    ]
    if contradict([value.bounds for value, amount in zip(values, amounts, strict=True) if amount is None]):
        return False
    rises = sorted(more - less for lower, less in known for higher, more in known if lower[1] < higher[0])
    if not rises:
        return False
    highest, lowest = overlap([bounds for bounds, _ in known])  # reversed, since they contradict
    has_third_value = any(lowest < low and high < highest for (low, high), _ in known)
    # With only two values there is no trend to see, so they must stand clear of each other.
    leeway = slack if has_third_value else -slack
    return any(
        ordered[0] > -leeway and ordered[len(ordered) // 2] > TREND_SLACKS * slack
        for ordered in (rises, [-rise for rise in reversed(rises)])
    )


def _extent(verb: str, amounts: Sequence[float | None], style: str, unit: str) -> str:
    known = [amount for amount in amounts if amount is not None]
    if not known:
        return ""
    ends = dict.fromkeys(format(end, style) for end in (min(known), max(known)))
    return f", {verb} {' to '.join(ends)} {unit}"


def _places(trials: Sequence[Trial]) -> str:
    inputs = [str(trial.input) for trial in trials if trial.input is not None]
    return f" (pressed at capture frame {', '.join(inputs)})" if inputs else ""
