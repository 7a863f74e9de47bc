"""What corrections must not make of a run's trials. Each clash is given in words, under a lasting key."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from measurements.engine.corrections import EVENTS
from measurements.services.replay import Replayed, coincide
from measurements.snapshot.values import PooledTrial

Clash = tuple[tuple[str, int, int], str]

# The reasons for setting a press aside that mean a jump from the ground was seen.
JUMPS_SET_ASIDE = ("running", "standing", "other_level", "level_unseen")
# Seconds. A display's delay lets the next jump be pressed this long before a landing shows.
PRESSED_AHEAD = 0.2


def clashes(replayed: Replayed, times: Sequence[float]) -> dict[tuple[str, int, int], str]:
    counted = [trial for trial in replayed.trials if not trial.left_out]
    return dict([*_twice(replayed, counted, times), *_spanning(replayed, counted, times)])


def _twice(replayed: Replayed, counted: Sequence[PooledTrial], times: Sequence[float]) -> Iterator[Clash]:
    pairs = [
        (one.number, other.number)
        for one, other in combinations(counted, 2)
        if (one.corrections or other.corrections)
        and (
            coincide(one.measured.input, other.measured.input, times)
            or coincide(one.measured.rise, other.measured.rise, times)
        )
    ]
    for first, second in (*pairs, *((found, added) for added, found in replayed.doubles.items())):
        words = f"Trials {first} and {second} would be one press, which may count only once."
        yield ("twice", first, second), words


def _spanning(replayed: Replayed, counted: Sequence[PooledTrial], times: Sequence[float]) -> Iterator[Clash]:
    for trial, other in permutations(counted, 2):
        (first, last), rise = _span(trial), other.measured.rise
        is_inside = rise is not None and first < rise < last
        if is_inside and (trial.corrections or other.corrections):
            yield (
                ("spans", trial.number, other.number),
                f"Trial {trial.number} would span two jumps: trial {other.number} rises at frame {rise}, "
                f"between its frames {first} and {last}. Check which trial you are marking.",
            )
    pressed = [press.input for press in replayed.reading.play if press.reason in JUMPS_SET_ASIDE]
    for trial in (trial for trial in counted if trial.corrections):
        first, last = _span(trial)
        for frame in pressed:
            if first < frame < last < len(times) and times[last] - times[frame] > PRESSED_AHEAD:
                yield (
                    ("spans play", trial.number, frame),
                    f"Trial {trial.number} would span two jumps: another is pressed at frame {frame}, "
                    f"between its frames {first} and {last}. Check which trial you are marking.",
                )


def _span(trial: PooledTrial) -> tuple[int, int]:
    """A button may be held through anything, so the release is no part of it."""
    frames = [getattr(trial.measured, event) for event in EVENTS if event != "release"]
    known = [frame for frame in frames if frame is not None] or [0]
    return min(known), max(known)
