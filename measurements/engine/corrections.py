"""Trials from events that a person moved or set. No video is needed, only its frames' times."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise

from measurements.engine.results import SPANS, Bounds, Moment, Reading, Trial, TrialKind, between, overlap
from measurements.engine.trials.offsets import ANCHORS, count_offsets, frames_between, response, whole_frames

EVENTS = ("input", "release", "left", "rise", "apex", "fall", "landing")


class CorrectionError(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class EventFrames:
    """Events are capture frames. None leaves the trial's own value; any other value settles it."""

    input: int | None = None
    release: int | None = None
    left: int | None = None  # coyote: the first frame past the boundary
    rise: int | None = None
    apex: int | None = None
    fall: int | None = None
    landing: int | None = None
    anticipation: int | None = None  # game frames
    accepted: bool | None = None
    speed: float | None = None  # coyote: at the ledge, in screen widths a second


def correct(
    reading: Reading,
    times: Sequence[float],
    moved: Mapping[int, EventFrames],
    added: Sequence[tuple[TrialKind, EventFrames]] = (),
) -> Reading:
    """`moved` is keyed by place in `reading.trials`, from 0. Added ones come last. Raises CorrectionError."""
    period = 1 / reading.game_fps
    changes = {**moved, **{len(reading.trials) + at: given for at, (_, given) in enumerate(added)}}
    before = [*reading.trials, *(Trial(kind) for kind, _ in added)]
    trials = [_with_moments(trial, times) for trial in before]
    trials = [
        _moved(trial, changes[at], times, period) if at in changes else trial
        for at, trial in enumerate(trials)
    ]

    # What only confirms the engine's reading can narrow an offset, and never widen one.
    altered = {at for at, given in changes.items() if not _confirms(before[at], given)}
    delay_altered = any(before[at].kind == "jump" for at in altered)
    for at, trial in enumerate(count_offsets(trials, period)):
        if trial.kind in ANCHORS:
            trials[at] = trial if at in altered or delay_altered else _no_wider(trial, trials[at])
    has_boundary = reading.has_boundary or any(given.left is not None for given in changes.values())
    return replace(reading, trials=tuple(trials), has_boundary=has_boundary)


def recount_without(reading: Reading, left_out: Collection[int]) -> Reading:
    """With offsets from a delay that the trials at these places, from 0, had no part in timing."""
    if not left_out:
        return reading
    period, trials = 1 / reading.game_fps, list(reading.trials)
    places = [at for at in range(len(trials)) if at not in left_out]
    with_all = count_offsets(trials, period)
    for at, trial in zip(places, count_offsets([trials[at] for at in places], period), strict=True):
        if trial != with_all[at]:
            trials[at] = trial
    return replace(reading, trials=tuple(trials))


def _given(changes: EventFrames) -> dict[str, int]:
    return {
        field.name: value for field in fields(changes) if (value := getattr(changes, field.name)) is not None
    }


def _confirms(trial: Trial, changes: EventFrames) -> bool:
    given = _given(changes)
    low, high = trial.counts.get("anticipation", (0, -1))
    return all(
        low <= value <= high
        if name == "anticipation"
        else name in ("speed", "release") or value == getattr(trial, name)
        for name, value in given.items()
    )


def _no_wider(counted: Trial, before: Trial) -> Trial:
    if not before.offsets or not counted.offsets:
        return counted if counted.offsets else before
    offsets = tuple(offset for offset in counted.offsets if offset in before.offsets)
    counts = {name: _narrowed(counted.counts.get(name, old), old) for name, old in before.counts.items()}
    return replace(before, offsets=offsets or before.offsets, counts=counted.counts | counts)


def _narrowed(new: Bounds, old: Bounds | None) -> Bounds:
    low, high = overlap([new, old or new])
    return (low, high) if low <= high else new


def _seen_in(frame: int, times: Sequence[float]) -> Moment:
    """When what first shows in `frame` happened."""
    later = max(frame, 1)
    interval = float(times[later] - times[later - 1])
    return float(times[frame]) - interval / 2, interval / 2


def _with_moments(trial: Trial, times: Sequence[float]) -> Trial:
    """Trials that were stored with no moments have only their capture frames."""
    frames = {event: getattr(trial, event) for event in EVENTS if event != "release"}
    known = {event: _seen_in(frame, times) for event, frame in frames.items() if frame is not None}
    return replace(trial, moments=known | trial.moments)


def _moved(before: Trial, changes: EventFrames, times: Sequence[float], period: float) -> Trial:
    given = _given(changes)
    windup = given.pop("anticipation", None)
    trial = replace(before, **given, note="")  # type: ignore[arg-type]
    _check(trial, windup, len(times))
    moments, slack = dict(trial.moments), dict(trial.slack)
    for event in given.keys() & {*EVENTS} - {"release"}:
        moments[event], slack[event] = _placed(before, event, given[event], times, period)
    trial = replace(
        trial, moments=moments, slack={event: span for event, span in slack.items() if span != (0, 0)}
    )
    if (
        trial.input is not None
        and trial.release is not None
        and (trial.input, trial.release) != (before.input, before.release)
    ):
        trial = replace(trial, held_ms=round(1000 * float(times[trial.release] - times[trial.input]), 1))
    if trial.kind != "jump":
        return trial

    confirms = _confirms(before, changes)
    counts = dict(trial.counts) if windup is None else trial.counts | {"anticipation": (windup, windup)}
    for name, (later, earlier) in SPANS.items():
        if given.keys() & {later, earlier} and {later, earlier} <= moments.keys():
            low, high = frames_between(trial, later, earlier, period)
            counts[name] = _narrowed((max(low, 0), high), counts.get(name) if confirms else None)
    if given.keys() & {"input", "rise"} and {"input", "rise"} <= moments.keys():
        found = response(trial, period)
        if not confirms or trial.response_ms is None or found.doubt_ms < trial.response_doubt_ms:
            trial = replace(trial, response_ms=found.ms, response_doubt_ms=found.doubt_ms)
    return replace(trial, counts=counts)


def _placed(
    trial: Trial, event: str, frame: int, times: Sequence[float], period: float
) -> tuple[Moment, Bounds]:
    """The moment and the slack of an event that is set to `frame`."""
    own: int | None = getattr(trial, event)
    if frame == own:
        return trial.moments[event], (0, 0)
    time, doubt = _seen_in(frame, times)
    if own is None or event == "input" or trial.moments[event][1]:
        return (time, doubt), (0, 0)
    # The engine knows the game's clock here, so the event moves by whole game frames.
    was, was_doubt = _seen_in(own, times)
    low, high = whole_frames(time - was, doubt + was_doubt, period)
    return (trial.moments[event][0] + low * period, 0.0), between((low, high), (low, low))


def _check(trial: Trial, windup: int | None, frames: int) -> None:
    if windup is not None and windup < 0:
        raise CorrectionError("anticipation", "The anticipation is 0 game frames or more.")
    for event in EVENTS:
        if (frame := getattr(trial, event)) is not None and not 0 <= frame < frames:
            raise CorrectionError(
                event, f"There is no frame {frame}: this video has frames 0 to {frames - 1}."
            )
    orders = {"jump": ("input", "rise", "apex", "fall", "landing"), "buffer": ("landing", "rise")}
    for order in (("input", "release"), ("input", "rise"), orders.get(trial.kind, ())):
        known = [(event, frame) for event in order if (frame := getattr(trial, event)) is not None]
        for (first, start), (second, end) in pairwise(known):
            if end < start:
                raise CorrectionError(
                    second, f"The {second} (frame {end}) cannot come before the {first} (frame {start})."
                )
