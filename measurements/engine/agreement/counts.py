"""A figure that every trial counts for itself, such as the air time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.agreement.words import counted
from measurements.engine.results import Bounds, Figure, Trial, overlap

EXACT_TRIALS = 10
SKIP_SHARE = 1.6
POORLY_SEEN = "The {noun}s that differ were poorly seen, so they settle nothing. Film them again."
MOSTLY_LOST = "The character was lost in most {noun}s, so the rest cannot be relied on. Film them again."


def is_skipping(trial: Trial) -> bool:
    """Whether a step is two in one, as when the file has lost a whole game frame and closed up the gap."""
    return any(step.share > SKIP_SHARE for step in trial.odd_steps)


def is_sound(trial: Trial, has_timestep: bool) -> bool:
    """Whether a trial was seen well enough to be held against the game."""
    return not trial.doubts and (has_timestep or not is_skipping(trial))


def is_mostly_lost(trials: Sequence[Trial], seen: int, enough: int) -> bool:
    """A tracker that loses the character in most trials may have followed something else in the rest."""
    lost = sum("tracking" in trial.doubts and not trial.counts for trial in trials)
    return lost > seen and seen < enough


def contradict(bounds: Sequence[Bounds]) -> bool:
    if not bounds:
        return False
    least, most = overlap(bounds)
    return least > most


def with_milliseconds(figure: Figure, period_ms: float) -> Figure:
    least, most = (
        None if count is None else round(count * period_ms, 1) for count in (figure.min, figure.max)
    )
    return replace(figure, min_ms=least, max_ms=most)


def count_figure(
    name: str,
    trials: Sequence[Trial],
    *,
    enough: int = EXACT_TRIALS,
    noun: str = "jump",
    has_timestep: bool = False,
) -> Figure:
    seen = [trial for trial in trials if name in trial.counts]
    if not seen:
        return Figure("open", None, None, needs=f"No {noun} shows it. Film {enough}, each in full view.")
    if is_mostly_lost(trials, len(seen), enough):
        return Figure("open", None, None, len(seen), needs=MOSTLY_LOST.format(noun=noun))
    bounds = [trial.counts[name] for trial in seen]
    pinned = Counter(low for low, high in bounds if low == high)
    least, most = overlap(bounds)
    if least > most:
        sound = [trial.counts[name] for trial in seen if is_sound(trial, has_timestep)]
        if contradict(sound):
            return Figure("disagree", most, least, len(bounds), values=tuple(sorted(pinned.items())))
        # What the picture or the file shows poorly says nothing against the game, and is not dropped either.
        needs = POORLY_SEEN.format(noun=noun)
        return Figure("open", min(map(min, bounds)), max(map(max, bounds)), len(bounds), needs=needs)
    if pinned.total() >= enough:
        return Figure("exact", least, most, pinned.total())

    # Where the picture is marginal, the one trial that looks sharp may be the one that noise flattered.
    clear = [trial.counts[name] for trial in seen if not trial.doubts] or bounds
    least, most = min(low for low, _ in clear), max(high for _, high in clear)
    needs = f"Film {counted(enough - pinned.total(), f'more {noun}')}; {enough} must agree."
    if any(low != high for low, high in clear):
        needs = (
            f"In {len(bounds) - pinned.total()} of {counted(len(bounds), noun)} the picture does not "
            "settle it to one frame: the motion is finer than the camera sees, or a change of pose hides it. "
            "Film closer, so that the character is larger."
        )
    return Figure("open", least, most, len(bounds), needs=needs)
