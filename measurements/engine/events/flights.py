"""Flights with their events. Each event is every frame that fits, and like flights are fitted together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from measurements.engine.arrays import Array, median_line
from measurements.engine.events.arcs import RoughFlight, find_arcs
from measurements.engine.events.costs import Costs, read_together
from measurements.engine.events.landing import fit_landing
from measurements.engine.events.likeness import group_arcs
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.events.rise import fit_rise
from measurements.engine.events.top import fit_top, steps_at_top
from measurements.engine.events.tuning import TUNING
from measurements.engine.results import Bounds, OddStep, Span

_TREND_FRAMES = 3  # on each side of a step, to compare it with


@dataclass(frozen=True)
class Flight:
    """A jump, or with no `rise`, a fall from a ledge."""

    start: int
    end: int
    ground: float | None  # the standing height at the take-off
    drop: Stretch | None
    rise: Bounds | None = None
    apex: Bounds | None = None
    fall: Bounds | None = None
    landing: Bounds | None = None
    is_borne_out: bool = False  # other flights are the same, step for step
    floor: float | None = None  # the standing height at the landing


def find_flights(motion: Motion, fps: float) -> list[Flight]:
    arcs = find_arcs(motion, fps)
    flights: dict[int, Flight] = {}
    for group in group_arcs(motion, arcs):
        found = _fit_together(motion, [arcs[at] for at in group.members], group.shifts)
        flights |= dict(zip(group.members, found, strict=True))
    for at in range(1, len(arcs)):
        flights[at - 1], flights[at] = _in_order(flights[at - 1], flights[at])
    return [flights[at] for at in range(len(arcs))]


def _in_order(flight: Flight, following: Flight) -> tuple[Flight, Flight]:
    """A landing's change of pose and the next take-off's hide steps alike, but the landing comes first."""
    landing, rise = flight.landing, following.rise
    if not (landing and rise and landing[0] < rise[1]):
        return flight, following
    latest, earliest = min(landing[1], rise[1] - 1), max(rise[0], landing[0] + 1)
    return (
        replace(flight, landing=(landing[0], latest), end=latest),
        replace(following, rise=(earliest, rise[1]), start=earliest),
    )


def _fit_together(motion: Motion, arcs: Sequence[RoughFlight], shifts: Sequence[int]) -> list[Flight]:
    rises = read_together(
        [fit_rise(motion, arc.climb, arc.ground) if arc.climb else None for arc in arcs], shifts
    )
    landings = read_together(
        [_landing(motion, arc, rise) for arc, rise in zip(arcs, rises, strict=True)], shifts
    )
    flights = []
    for arc, rise, (apex, fall), landing in zip(
        arcs, rises, _tops(motion, arcs, shifts), landings, strict=True
    ):
        stretch = arc.drop or arc.climb
        assert stretch is not None
        start, end = rise[0] if rise else stretch.first, landing[1] if landing else stretch.last
        is_borne_out = len(arcs) >= TUNING.least_alike
        flights.append(
            Flight(start, end, arc.ground, arc.drop, rise, apex, fall, landing, is_borne_out, arc.floor)
        )
    return flights


def _landing(motion: Motion, arc: RoughFlight, rise: Bounds | None) -> Costs | None:
    if arc.drop is None:
        return None
    climbed = None
    if (
        rise
        and arc.ground is not None
        and arc.floor is not None
        and motion.follows[rise[0] : arc.drop.last].all()
    ):
        least, most = added_up(motion, rise[0], arc.drop.last)
        climbed = least + arc.ground - arc.floor, most + arc.ground - arc.floor
    is_chained = rise and rise[0] == rise[1]
    return fit_landing(motion, arc, arc.drop, climbed if is_chained else None)


def _tops(
    motion: Motion, arcs: Sequence[RoughFlight], shifts: Sequence[int]
) -> list[tuple[Bounds | None, Bounds | None]]:
    whole = [(arc.climb, arc.drop) for arc in arcs if arc.climb and arc.drop]
    if not whole:
        return [(None, None)] * len(arcs)
    together = len(whole) >= TUNING.least_alike
    shared = [costs.bounds(TUNING.margin) for costs in fit_top(motion, steps_at_top(motion, whole, shifts))]
    tops: list[tuple[Bounds | None, Bounds | None]] = []
    for (climb, drop), shift in zip(whole, shifts, strict=True):
        events = [(low + shift, high + shift) for low, high in shared]
        unseen = np.count_nonzero(
            ~motion.seen[min(climb.last, events[0][0] - 1) : max(drop.first, events[1][1]) + 1]
        )
        own_costs = fit_top(motion, steps_at_top(motion, [(climb, drop)], [0]))
        is_ruled_out = any(costs.rules_out(event) for costs, event in zip(own_costs, events, strict=True))
        # A bob can make or cancel any one flight's step, but not the same step in most.
        if not together or unseen > 1 or (is_ruled_out and not motion.hidden_bob):
            alone = [costs.bounds(TUNING.lone_margin) for costs in own_costs]
            events = (
                [(min(*own, *both), max(*own, *both)) for own, both in zip(alone, events, strict=True)]
                if together
                else alone
            )
        tops.append((events[0], events[1]))
    return tops


def is_well_seen(motion: Motion, flight: Flight) -> bool:
    """Whether most of its steps are plain, and none of the rest is wilder than a change of pose makes one."""
    frames = slice(flight.start, flight.end + 1)
    plain, steps = motion.plain[frames], np.abs(motion.up[frames])
    wildest = steps[plain].max(initial=0) + TUNING.wild_share * motion.size
    most_hidden = max(TUNING.usual_poses, TUNING.most_hidden * len(plain))
    is_clear = np.count_nonzero(~plain) <= most_hidden and (steps <= wildest).all()
    # A bob can go on in the air, where it adds to a step or cancels one.
    return bool(is_clear and not motion.hidden_bob)


def heights(motion: Motion, flight: Flight) -> tuple[float, ...]:
    """In character heights above the take-off, from the frame before the rise to the landing."""
    first = flight.rise[1] if flight.rise else flight.start
    curve = np.append(0, np.cumsum(flight_steps(motion, first, flight.end)))
    if motion.is_elastic and flight.ground is not None and flight.apex:
        # The steps lose what the body relaxes by as it rises, which its height at the top gives back.
        top = max(flight.apex[1] - first, 1)
        lost = max(motion.height[first + top - 1] - flight.ground - curve[top], 0)
        curve += lost * np.minimum(np.arange(len(curve)) / top, 1)
    if flight.landing and not motion.plain[flight.end] and abs(curve[-1]) < abs(curve[-1] - curve[-2]):
        curve[-1] = 0  # the landing pose hides how much of the last step was taken
    return tuple(np.round(curve / motion.size, 3).tolist())


def odd_steps(motion: Motion, flight: Flight) -> tuple[OddStep, ...]:
    found = []
    frames = np.arange(flight.start, flight.end)
    frames = frames[motion.plain[frames]]
    steps = motion.up[frames]
    # A jump that is cut short changes pace at once too, but stays at the new one.
    sticks_out = (steps[1:-1] - steps[:-2]) * (steps[2:] - steps[1:-1]) < -(motion.moved**2)
    for at in (1 + np.flatnonzero(sticks_out | (np.abs(steps[1:-1]) < motion.still))).tolist():
        n = int(frames[at])
        near = (np.abs(frames - n) <= _TREND_FRAMES) & (frames != n)
        if near.sum() <= _TREND_FRAMES or steps[near][0] * steps[near][-1] <= 0:
            continue
        slope, expected = median_line(frames[near] - n, steps[near])
        margin = max(
            TUNING.odd_grains * max(motion.grain, motion.bob),
            TUNING.odd_share * abs(expected),
            TUNING.most_pose_shift * motion.size / 2,
        )
        if abs(steps[at] - expected) > margin and abs(expected) > max(2 * abs(slope), motion.brisk):
            found.append(OddStep(n - flight.start, round(max(float(steps[at] / expected), 0), 2)))
    return tuple(found)


def added_up(motion: Motion, rise: int, last: int) -> Span:
    """The height at `last` by a flight's steps. A body that relaxes from a stretch seems to rise less."""
    height = float(flight_steps(motion, rise, last).sum())
    return height, height + TUNING.most_stretch * motion.size * motion.is_elastic


def flight_steps(motion: Motion, first: int, last: int) -> Array:
    steps = motion.steps(first, last)
    # A take-off under a change of pose was one frame's gravity faster than the step after it.
    if not motion.plain[first] and len(steps) > 5:
        steps[0] += max((steps[1] - steps[5]) / 4, 0)
    return steps
