"""Carry the walk-off's boundary over to a running character, whose sprite may lean well ahead.

Two things are alike in a creep and a run. The falling pose is the same, so positions compare in that
pose. And the fall is the same, so a run that is seen to fall lost its footing as long before as the creep did.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.results import Bounds, LedgeStill
from measurements.engine.trials.approaches import Approach
from measurements.engine.trials.ledges import look_alike
from measurements.engine.trials.run import Run
from measurements.engine.trials.walkoff import CURVE_SECONDS, LONGEST_LAG_SECONDS, WalkOff

# Where a line through a run puts the character, against a ledge's corner, is good to this many pixels.
PLACE_DOUBT_PX = 0.4
# Going from one pose to another by way of the falling pose adds this much, and another run's marks this much.
POSE_DOUBT_PX, BORROWED_DOUBT_PX = 1.0, 2.0
Span = tuple[float, float]


@dataclass(frozen=True)
class Passage:
    """A run over the ledge."""

    approach: Approach
    stop: int  # its fall can be watched up to here
    falls: bool


def find_lefts(run: Run, walk: WalkOff, passages: Sequence[Passage]) -> list[Bounds | None]:
    """The frame in which each passage of one ledge is first past the boundary."""
    lag = round(LONGEST_LAG_SECONDS * run.fps)
    timed = [
        walk.lags(run, range(p.approach.frame - 2 * lag, min(p.stop, p.approach.frame + lag) + 2), p.stop)
        for p in passages
    ]
    if passages[0].approach.edge is None:
        return [left if left and left[1] < len(run.motion) - 2 * lag else None for left in timed]

    spans = [
        (p.approach.beyond(left[0] - 1) - _doubt(p), p.approach.beyond(left[1]) + _doubt(p))
        for p, left in zip(passages, timed, strict=True)
        if left and p.falls
    ]
    boundary = _common(spans) if spans else None
    if placed := _by_falling_pose(run, walk, passages):
        boundary = _common([placed, boundary]) if boundary else placed
    if boundary is None:
        return [None] * len(passages)

    lefts: list[Bounds | None] = []
    for passage, left in zip(passages, timed, strict=True):
        earliest, latest = passage.approach.first_past((boundary[0] - _doubt(passage), boundary[1] + _doubt(passage)))
        if left and left[0] <= latest and earliest <= left[1]:
            earliest, latest = max(earliest, left[0]), min(latest, left[1])
        elif left and passage.falls:
            earliest, latest = min(earliest, left[0]), max(latest, left[1])
        lefts.append((earliest, latest))
    return lefts


def ledge_still(walk: WalkOff) -> LedgeStill:
    motion, observation = walk.run.motion, walk.run.observation
    frame = walk.left[0] - 1
    creep = _last_creep(walk)
    heading = walk.edge.heading if walk.edge else np.sign(motion.x[walk.shows] - motion.x[max(frame - 30, 0)])
    view = np.array([observation.track.view_x[frame], observation.track.view_y[frame]])
    top, bottom = -motion.height[frame] - 0.7 * motion.size, -motion.height[frame] + 1.2 * motion.size

    def on_picture(x: float, y: float) -> tuple[float, float]:
        u, v, w = np.reshape(observation.to_picture, (3, 3)) @ np.append(np.array([x, y]) - view, 1)
        return round(float(u / w), 1), round(float(v / w), 1)

    x = float(motion.x[frame] + heading * creep / 2)
    return LedgeStill(
        frame=observation.track.shown[frame],
        boundary=(on_picture(x, top), on_picture(x, bottom)),
        art_edge=(on_picture(walk.edge.x, top), on_picture(walk.edge.x, bottom)) if walk.edge else None,
        doubt_px=round(abs(on_picture(x + creep / 2 + PLACE_DOUBT_PX, top)[0] - on_picture(x, top)[0]), 1),
    )


def _doubt(passage: Passage) -> float:
    return max(PLACE_DOUBT_PX, passage.approach.scatter)


def _common(spans: Sequence[Span]) -> Span:
    """What all the spans allow. If they contradict each other, everything between them."""
    low, high = max(low for low, _ in spans), min(high for _, high in spans)
    return min(low, high), max(low, high)


def _last_creep(walk: WalkOff) -> float:
    """How far the character may have gone between its last sure footing and the last frame that may be `left`."""
    motion = walk.run.motion
    frames = range(walk.left[0], walk.left[1] + 1)
    recent = slice(max(walk.left[0] - round(walk.run.fps), 0), walk.left[1] + 1)
    plain = np.abs(motion.dx[recent][motion.plain[recent]])
    # A step under a change of pose is taken to be as long as the creep's longest plain one.
    hidden = max(float(plain.max(initial=0)), motion.grain, 1.0)
    return sum(abs(float(motion.dx[n])) if motion.plain[n] else hidden for n in frames)


def _falling_place(run: Run, start: int, stop: int, back_to: int, pace: float | None) -> float | None:
    """The x of the falling pose, carried back to an earlier frame."""
    motion = run.motion
    last = min(start + round(CURVE_SECONDS * run.fps * 0.7), stop - 1)
    if last - start < 4 or not motion.plain[last - 2 : last + 1].all():
        return None
    frames = np.arange(back_to + 1, last + 1)
    if pace is not None:
        steady = abs(motion.dx[last - 2 : last + 1].mean() - pace) < max(0.1 * abs(pace), motion.grain / 2)
        return float(np.mean([motion.x[n] - pace * (n - back_to) for n in frames[-3:]])) if steady else None
    known = frames[motion.plain[frames]]
    return float(motion.x[last] - np.interp(frames, known, motion.dx[known]).sum())


def _by_falling_pose(run: Run, walk: WalkOff, passages: Sequence[Passage]) -> Span | None:
    edge = passages[0].approach.edge
    if walk.edge is None or edge is None or walk.flight.drop is None:
        return None
    same = walk.run is run and walk.edge.index == edge.index
    if not same and not look_alike(walk.edge.ledge, edge.ledge):
        return None
    crept_to = _falling_place(walk.run, walk.shows, walk.flight.drop.last, walk.left[1], None)
    leans = []
    for passage in passages:
        approach = passage.approach
        place = _falling_place(run, approach.frame, passage.stop, approach.frame, approach.pace)
        if passage.falls and place is not None:
            leans.append(edge.heading * (approach.x - place))
    if crept_to is None or not leans:
        return None
    scale = run.observation.screen_size[0] / walk.run.observation.screen_size[0]
    furthest = scale * walk.edge.beyond(crept_to) + float(np.median(leans))
    doubt = POSE_DOUBT_PX + float(np.std(leans)) + (0 if same else BORROWED_DOUBT_PX)
    return furthest - scale * _last_creep(walk) - doubt, furthest + doubt
