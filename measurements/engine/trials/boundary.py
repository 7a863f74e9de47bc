"""Carry the walk-off's boundary over to a running character, whose sprite may lean well ahead.

Two things are alike in a creep and a recording. The falling pose is the same, so positions compare in that
pose. And the fall is the same, so a run that is seen to fall lost its footing as long before as the
creep did.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from measurements.engine.results import Bounds, Span, overlap
from measurements.engine.trials.approaches import Approach
from measurements.engine.trials.ledges import look_alike
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING
from measurements.engine.trials.walkoff import Shows, WalkOff, crept


@dataclass(frozen=True)
class Passage:
    """A run over the ledge."""

    approach: Approach
    stop: int  # its fall can be watched up to here
    falls: bool


@dataclass(frozen=True)
class _Falls:
    """The runs' falls, lined up with the creep's. A lag is the frames from losing the footing to the fall."""

    shows: list[Shows | None]
    pose_lead: int | None  # how long before its position the pose shows the fall, if it does
    lags: list[int]
    timed: dict[int, Span]  # the boundary, for each lag


def _time_falls(
    recording: Recording, walk: WalkOff, passages: Sequence[Passage], lefts: Sequence[int], *, by_height: bool
) -> _Falls:
    """The creep may have lost its footing in any of `lefts`. Whichever, the lag is every run's."""
    shows = [_align(recording, walk, passage, by_height=by_height) for passage in passages]
    leads = range(walk.shows - walk.left[0] + 1)
    pose_lead = max((lead for lead in leads if _pose_shows(recording, walk, shows, lead)), default=None)
    lags = sorted(walk.shows - left for left in lefts if walk.shows - left >= (pose_lead or 0))
    has_edge = passages[0].approach.edge is not None
    timed = {lag: span for lag in lags if has_edge and (span := _by_fall(passages, shows, lag))}
    return _Falls(shows, pose_lead, lags, timed)


def find_lefts(recording: Recording, walk: WalkOff, passages: Sequence[Passage]) -> list[Bounds | None]:
    """The frame in which each passage of one ledge is first past the boundary."""
    placed, last_move = _by_falling_pose(recording, walk, passages), range(walk.left[0], walk.left[1] + 1)
    by_steps = _time_falls(recording, walk, passages, last_move, by_height=False)
    if passages[0].approach.edge is None:
        least, most = by_steps.lags[0], by_steps.lags[-1]
        return [(at[0] - most, at[1] - least) if at and at[1] is not None else None for at in by_steps.shows]
    for falls in (
        # Heights tell falls apart more finely than steps do, but only if a creep and a run fall just alike.
        _time_falls(recording, walk, passages, last_move, by_height=True),
        by_steps,
        _time_falls(recording, walk, passages, walk.floated if placed else (), by_height=True),
    ):
        boundaries = {
            lag: overlap([span, placed.get(lag, span)])
            for lag, span in falls.timed.items()
            if _meet(span, placed.get(lag, span))
        }
        if boundaries:
            return _lefts(recording, passages, falls, boundaries)
    # The falls contradict each other or the creep, so they time nothing, and only the widest bounds hold.
    spans = [*by_steps.timed.values(), *(placed[lag] for lag in by_steps.lags if placed)]
    if not spans:
        return [None] * len(passages)
    falls = replace(by_steps, shows=[None] * len(passages)) if by_steps.timed else by_steps
    widest = min(map(min, spans)), max(map(max, spans))
    return _lefts(recording, passages, falls, dict.fromkeys(falls.lags, widest))


def _lefts(
    recording: Recording, passages: Sequence[Passage], falls: _Falls, boundaries: dict[int, Span]
) -> list[Bounds | None]:
    shows, pose_lead = falls.shows, falls.pose_lead
    lefts: list[Bounds | None] = []
    for passage, at in zip(passages, shows, strict=True):
        options = []
        for lag, boundary in boundaries.items():
            earliest, latest = _left(passage, at, lag, boundary)
            options += [(left, lag) for left in range(earliest, latest + 1)]
        if pose_lead is not None:
            # A jump may come before the fall shows in position, but after it shows in the pose.
            posed = [
                (left, lag)
                for left, lag in options
                if _may_repose(recording, passage, left + lag - pose_lead)
            ]
            options = posed or options
        lefts.append((min(options)[0], max(options)[0]) if options else None)
    return lefts


def find_misplaced(passages: Sequence[Passage], lefts: Sequence[Bounds | None]) -> list[bool]:
    """Which runs seem to lose their footing more than a stride from where the others do."""
    places = [
        passage.approach.beyond(sum(left) / 2) if left and passage.approach.edge else np.nan
        for passage, left in zip(passages, lefts, strict=True)
    ]
    known = [place for place in places if not np.isnan(place)]
    usual = np.median(known) if known else 0
    stride = 2 * max(abs(passage.approach.pace) for passage in passages)
    return [bool(abs(place - usual) > stride) for place in places]


def _align(recording: Recording, walk: WalkOff, passage: Passage, *, by_height: bool) -> Shows | None:
    reach, frame = round(TUNING.longest_lag_seconds * recording.fps), passage.approach.frame
    around = range(frame - 2 * reach, min(passage.stop, frame + reach) + 2)
    return walk.align(recording, around, passage.stop, by_height=by_height)


def _pose_shows(recording: Recording, walk: WalkOff, shows: Sequence[Shows | None], lead: int) -> bool:
    """Whether the fall shows in the pose this long before it shows in position, at a creep and at a run."""
    reposed = recording.motion.reposed
    falls = [at[0] - lead for at in shows if at and at[0] == at[1]]
    if len(falls) < TUNING.telling_falls or not walk.recording.motion.reposed[walk.shows - lead]:
        return False
    # A stride changes the pose every few frames, and could do so there each time by chance.
    striding = np.mean([reposed[max(n - 2 * TUNING.speed_frames, 0) : n].mean() for n in falls])
    return bool(reposed[falls].all() and striding ** len(falls) < TUNING.by_chance)


def _may_repose(recording: Recording, passage: Passage, frame: int) -> bool:
    motion = recording.motion
    return not 0 <= frame < passage.stop or not motion.one_pose[frame] or bool(motion.flutters[frame])


def _by_fall(passages: Sequence[Passage], shows: Sequence[Shows | None], lag: int) -> Span | None:
    spans = [
        (p.approach.beyond(at[0] - lag - 1) - _doubt(p), p.approach.beyond(at[1] - lag) + _doubt(p))
        for p, at in zip(passages, shows, strict=True)
        if at and at[1] is not None
    ]
    if not spans:
        return None
    # The view can slip on featureless ground, which misplaces a run here and there.
    spare = len(spans) // TUNING.misplaced_one_in
    middle = float(np.median(spans))
    spans.sort(key=lambda span: max(span[0] - middle, middle - span[1]))
    for dropped in range(spare + 1):
        low, high = overlap(spans[: len(spans) - dropped])
        if low - high < TUNING.pose_doubt_px:
            break
    # Among many runs, some are placed a little worse than their doubt allows.
    return (high, low) if 0 < low - high < TUNING.pose_doubt_px else (low, high)


def _left(passage: Passage, shows: Shows | None, lag: int, boundary: Span) -> Bounds:
    earliest, latest = passage.approach.first_past(
        (boundary[0] - _doubt(passage), boundary[1] + _doubt(passage))
    )
    if shows is None:
        return earliest, latest
    first, last = shows[0] - lag, max(latest, shows[0] - lag) if shows[1] is None else shows[1] - lag
    if _meet((first, last), (earliest, latest)):
        return max(earliest, first), min(latest, last)
    # A run that is misplaced is still timed by its fall.
    return (first, last) if shows[1] is not None else (min(earliest, first), max(latest, last))


def _meet(one: Span, other: Span) -> bool:
    return max(one[0], other[0]) <= min(one[1], other[1])


def _doubt(passage: Passage) -> float:
    return max(TUNING.place_doubt_px, passage.approach.scatter)


def _falling_place(
    recording: Recording, start: int, stop: int, back_to: int, pace: float | None
) -> float | None:
    """The x of the falling pose, carried back to an earlier frame."""
    motion = recording.motion
    last = min(start + round(TUNING.curve_seconds * recording.fps * 0.7), stop - 1)
    if (
        last - start < 4
        or not motion.follows[start : last + 1].all()
        or motion.one_pose[last - 3 : last + 1].sum() < 2
    ):
        return None
    frames = np.arange(back_to + 1, last + 1)
    if pace is not None:
        steady = abs(motion.dx[last - 2 : last + 1].mean() - pace) < max(0.1 * abs(pace), motion.grain / 2)
        if steady:
            return float(np.mean([motion.x[n] - pace * (n - back_to) for n in frames[-3:]]))
    known = frames[motion.one_pose[frames]]
    return float(motion.x[last] - np.interp(frames, known, motion.dx[known]).sum())


def _by_falling_pose(recording: Recording, walk: WalkOff, passages: Sequence[Passage]) -> dict[int, Span]:
    """Where the boundary is for a running character, for each lag from the creep's leaving to its fall."""
    edge = passages[0].approach.edge
    if walk.edge is None or edge is None or walk.flight.drop is None:
        return {}
    same = walk.recording is recording and walk.edge.index == edge.index
    if not same and not look_alike(walk.edge.ledge, edge.ledge):
        return {}
    crept_to = _falling_place(walk.recording, walk.shows, walk.flight.drop.last, walk.left[1], None)
    leans = []
    for passage in passages:
        approach = passage.approach
        place = _falling_place(recording, approach.frame, passage.stop, approach.frame, approach.pace)
        if passage.falls and place is not None:
            leans.append(edge.heading * (approach.x - place))
    if crept_to is None or not leans:
        return {}
    scale = recording.observation.screen_size[0] / walk.recording.observation.screen_size[0]
    furthest = scale * walk.edge.beyond(crept_to) + float(np.median(leans))
    doubt = TUNING.pose_doubt_px + float(np.std(leans)) + (0 if same else TUNING.borrowed_doubt_px)
    return {
        walk.shows - left: (
            furthest - scale * crept(walk, left)[1] - doubt,
            furthest - scale * crept(walk, left + 1)[0] + doubt,
        )
        for left in (*walk.floated, *range(walk.left[0], walk.left[1] + 1))
    }
