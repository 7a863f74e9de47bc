"""The creep off a ledge, which shows where the footing ends and how a fall begins."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.delay import LONGEST_RESPONSE
from measurements.engine.events.flights import Flight
from measurements.engine.events.motion import Motion
from measurements.engine.results import Bounds, Span
from measurements.engine.trials.ledges import Edge, edge_near, unseen_edge
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING

Shows = tuple[int, int | None]


@dataclass(frozen=True)
class WalkOff:
    recording: Recording
    flight: Flight
    edge: Edge | None
    shows: int  # the first frame in which the fall plainly shows in position
    left: Bounds
    # Earlier frames in which it moved toward the drop. In a game that floats, it left in one of these.
    floated: tuple[int, ...] = ()

    @property
    def is_kept(self) -> bool:
        """Whether no person has left it out."""
        observation, kept = self.recording.observation, self.recording.kept_walk_offs
        # A walk-off needs a creep before it, so no other falls as near as that.
        near = TUNING.creep_seconds * observation.capture.fps / 2
        return kept is None or any(abs(frame - observation.track.shown[self.shows]) < near for frame in kept)

    def align(self, recording: Recording, around: range, stop: int, *, by_height: bool) -> Shows | None:
        """The first and last frame of another run that may match `shows`. No fall seen, no last."""
        scale = recording.observation.screen_size[1] / self.recording.observation.screen_size[1]
        end = self.flight.drop.last if self.flight.drop else self.shows
        least, most = scale * _step_bounds(self.recording.motion, self.left[0], end)
        steps = recording.motion.up
        frames = np.arange(
            max(around.start - 2, 0), min(stop, around.stop + TUNING.further_frames * by_height, len(steps))
        )
        frames = frames[recording.motion.calm[frames]]
        costs, step_costs = [], []
        for shows in around:
            since = frames - shows + self.shows - self.left[0]
            at = np.clip(since, 0, len(least) - 1)
            expected = np.where(since < 0, 0, np.clip(steps[frames], least[at], most[at]))
            misses = steps[frames] - expected
            step_costs.append(float(misses @ misses))
            # Rounding to pixels cancels as the steps add up, and a fall that is a frame out does not.
            apart = np.cumsum(misses)
            costs.append(
                step_costs[-1]
                + by_height
                * TUNING.added_up_share
                * float(apart @ apart - apart.sum() ** 2 / max(len(apart), 1))
            )
        if (
            not costs
            or min(step_costs) > len(frames) * max(TUNING.same_fall_px, recording.motion.grain / 2) ** 2
        ):
            return None
        best = int(np.argmin(costs))
        slack = max(TUNING.ruled_out_px2, (4 * recording.motion.noise) ** 2, costs[best])
        fitting = [shows for shows, cost in zip(around, costs, strict=True) if cost <= costs[best] + slack]
        # One step down may be the stride's bob, or the falling pose.
        has_fallen = np.count_nonzero(steps[frames[frames >= fitting[0]]] < -recording.motion.moved) > 1
        return fitting[0], fitting[-1] if has_fallen and fitting[-1] != around[-1] else None


def find_walk_offs(recording: Recording) -> list[WalkOff]:
    motion, fps, found = recording.motion, recording.fps, []
    creep = round(TUNING.creep_seconds * fps)
    falls = [
        (before, flight, first_fall(motion, flight))
        for before, flight in zip([None, *recording.flights], recording.flights, strict=False)
        if flight.rise is None
    ]
    run = max((abs(recording.pace(shows)) for _, _, shows in falls), default=0)
    for before, flight, shows in falls:
        first = shows - creep
        start, end = motion.time[max(shows - 1, 0)] - LONGEST_RESPONSE, motion.time[shows]
        if (
            first < 1
            or (before and before.end >= first)
            or any(start < c.time < end for c in recording.contacts)
        ):
            continue
        if (motion.cut | motion.adrift)[first:shows].any() or not motion.follows[shows - 8 : shows].all():
            continue
        travelled = float(motion.x[shows] - motion.x[first])
        pace = max(abs(travelled) / creep, abs(recording.pace(shows)))
        if abs(travelled) < TUNING.creep_heights * motion.size or pace < TUNING.creep_share * run:
            edge = edge_near(recording, shows)
            heading = edge.heading if edge else int(np.sign(travelled))
            lag, floating = (
                round(seconds * fps) for seconds in (TUNING.longest_lag_seconds, TUNING.longest_float_seconds)
            )
            moves = [n for n in range(shows - floating, shows) if heading * motion.dx[n] > motion.still]
            leaving = _leaving(motion, shows, heading, lag)
            if moves and moves[-1] < shows - lag + 1:
                # It stood in the air before it dropped, or its last move began before the usual lag.
                leaving = _leaving(motion, moves[-1] + 2, heading, lag)
            if leaving:
                edge = edge or unseen_edge(heading, float(motion.x[leaving[0]]), -float(motion.feet[first]))
                floated = tuple(n for n in moves if n < leaving[0])
                found.append(WalkOff(recording, flight, edge, shows, leaving, floated))
    return found


def first_fall(motion: Motion, flight: Flight) -> int:
    """The first downward step at the start of a flight, or before a jump. A stride's bobs are none."""
    falling = motion.calm & (motion.up < -motion.moved)
    first = flight.start
    if flight.rise is None:
        first += int(np.argmax(falling[first : flight.end + 1]))
    for n in range(first - 1, max(first - TUNING.longest_dip_frames, 0), -1):
        if falling[n]:
            first = n
        elif motion.calm[n:first].sum() > 1:
            break
    return first


def crept(walk: WalkOff, first: int) -> Span:
    """How far the character went from the frame before `first` to the last possible `left`."""
    motion = walk.recording.motion
    recent = slice(max(walk.left[0] - round(walk.recording.fps), 0), walk.left[1] + 1)
    # A step under a change of pose may be nothing, or as long as the creep's longest plain one.
    hidden = max(float(np.abs(motion.dx[recent][motion.one_pose[recent]]).max(initial=0)), motion.grain, 1.0)
    frames = slice(first, walk.left[1] + 1)
    plain = abs(float(motion.dx[frames] @ motion.one_pose[frames]))
    most = plain + hidden * int(np.count_nonzero(~motion.one_pose[frames]))
    # If it stands in the same pose before and after, the changes between them cancel.
    after = walk.left[1] + 1
    if after < walk.shows and abs(motion.unlike[after] - motion.unlike[first - 1]) < TUNING.same_pose:
        most = min(most, max(abs(float(motion.x[after] - motion.x[first - 1])), plain))
    return plain, most


def _step_bounds(motion: Motion, first: int, last: int) -> Array:
    """A fall's steps. One that a change of pose hides lies between the step before and the step after."""
    frames = np.arange(first, last + 1)
    known = frames[motion.calm[frames]]
    steps = np.concatenate([[0], motion.up[known], [-np.inf]])
    before, after = steps[np.searchsorted(known, frames, "right")], steps[np.searchsorted(known, frames) + 1]
    # Beyond what was seen, it falls at least as fast.
    return np.sort([np.append(before, steps[-2]), np.append(after, -np.inf)], axis=0)


def _leaving(motion: Motion, shows: int, heading: int, lag: int) -> Bounds | None:
    """The footing can only be lost in a frame in which the character moves toward the drop."""
    forward = heading * motion.dx > motion.still
    moves = [n for n in range(shows - lag, shows + 1) if forward[n]]
    if not moves:
        # A creep too slow to see from one frame to the next, or ground that gave way.
        crept = heading * (motion.x[shows - 1] - motion.x[max(shows - 4 * lag, 0)]) > motion.moved
        return (shows - lag, shows) if crept else None
    first = moves[0]
    rested = not forward[first - 3 : first].any()
    # While it keeps the walking pose, the character may be moving by less than the picture shows.
    back = next((n for n in range(first + 1, shows + 1) if motion.reposed[n] and not forward[n]), None)
    last = moves[-1]
    if rested and motion.reposed[first] and back:
        # Once it stands again, only a plain step forward is more than noise.
        last = max([back - 1, *(n for n in moves if heading * motion.dx[n] > motion.moved)])
    return first, last
