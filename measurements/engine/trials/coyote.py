"""Presses made at a ledge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.delay import Delay
from measurements.engine.events.flights import Flight
from measurements.engine.observation import Contact
from measurements.engine.results import Bounds, LedgeStill, Trial
from measurements.engine.trials.approaches import Approach, approach_to
from measurements.engine.trials.boundary import Passage, find_lefts, find_misplaced
from measurements.engine.trials.ledges import Edge, look_alike
from measurements.engine.trials.offsets import NO_DELAY
from measurements.engine.trials.quantities import ledge_motion
from measurements.engine.trials.recording import Latency, Recording
from measurements.engine.trials.still import ledge_still
from measurements.engine.trials.tuning import TUNING
from measurements.engine.trials.walkoff import WalkOff, find_walk_offs, first_fall

NO_WALK_OFF = "There is no walk-off of this ledge to find its boundary from."
NO_BOUNDARY = (
    "The ledge could not be placed in this trial. Film where its corner stands out from what is behind it."
)
SLIPPED = "The view could not be followed up to the ledge, so the speed is not known."
UNSEEN = "The character is not in view after the press, so it is not known whether it jumped."
MISTIMED = (
    "The character jumped in the air, but later than this press allows, so the press was not timed well."
)


@dataclass(frozen=True)
class _Attempt:
    contact: Contact
    passage: Passage
    rise: Bounds | None
    is_mistimed: bool


def coyote_trials(
    recording: Recording, contacts: Sequence[Contact], latency: Latency, others: Sequence[Recording]
) -> tuple[list[Trial], bool, LedgeStill | None]:
    """The trials among `contacts`, whether the run has a boundary, and its own walk-off's picture."""
    trials, delay = [], latency.delay
    seen = find_walk_offs(recording)
    own = [walk for walk in seen if walk.is_kept]
    borrowed = [walk for other in others for walk in find_walk_offs(other) if walk.is_kept]
    attempts = [attempt for contact in contacts if (attempt := _attempt(recording, contact, latency, seen))]

    has_boundary = bool(own)
    by_ledge: dict[int | None, list[_Attempt]] = {}
    for attempt in attempts:
        edge = attempt.passage.approach.edge
        by_ledge.setdefault(edge.index if edge else None, []).append(attempt)
    for group in by_ledge.values():
        walk = _walk_off_for(group[0].passage, own, borrowed)
        has_boundary |= walk is not None
        lefts = (
            find_lefts(recording, walk, [attempt.passage for attempt in group])
            if walk
            else [None] * len(group)
        )
        misplaced = find_misplaced([attempt.passage for attempt in group], lefts)
        for attempt, left, slipped in zip(group, lefts, misplaced, strict=True):
            trial = _trial(recording, attempt, left, delay)
            if slipped and not attempt.passage.approach.is_steady:
                trial = replace(trial, speed=None, motion={}, doubts=("tracking",), note=SLIPPED)
            trials.append(trial if walk else replace(trial, note=NO_WALK_OFF))
    trials += [Trial("walk_off", fall=recording.observation.track.shown[walk.shows]) for walk in seen]
    return trials, has_boundary, ledge_still(min(own, key=_coarseness)) if own else None


def _attempt(
    recording: Recording, contact: Contact, latency: Latency, walks: Sequence[WalkOff]
) -> _Attempt | None:
    """None unless the press was made while running at a ledge, or falling from one."""
    motion, delay, windup = recording.motion, latency.delay, latency.windup
    lag, pressed = round(TUNING.longest_lag_seconds * recording.fps), motion.frame_at(contact.time)
    early, late = recording.expected_rise(contact, delay) if delay else (pressed, pressed + lag)
    # A game may skip the wind-up once the character is off the ground.
    soonest = early - windup[1] - 1
    floating = round(TUNING.longest_float_seconds * recording.fps)
    near = [flight for _, flight in recording.flights_near(soonest, late + floating)]
    jump = next((jump.flight for jump in recording.jumps if not delay and jump.contact == contact), None)
    jump = jump or next((f for f in near if f.rise and soonest <= f.rise[1] and f.start <= late + 1), None)
    until = late + (lag if jump else floating)
    held_up = next(
        (f for f in near if jump and windup[1] and _is_in_the_air(recording, f, jump, windup[1])), None
    )
    fall = held_up or next((f for f in near if _is_fall_at(recording, f, early, until)), None)
    flight = fall or jump
    # A character that has fallen out of the picture is dead, or as good as.
    if flight is None or not (jump or motion.seen[pressed : late + 1].any()):
        return None
    start = first_fall(motion, flight)
    if not fall and windup[0]:  # a wind-up may stand between a short fall and the rise
        wound_up = replace(flight, start=flight.start - windup[0])
        start = sunk if (sunk := first_fall(motion, wound_up)) < wound_up.start else start
    approach = approach_to(recording, start)
    if approach is None:
        return None
    approach = replace(approach, edge=approach.edge or _edge_of_walk_off(approach, walks))
    if not fall and not (approach.edge and approach.beyond(start) > -TUNING.near_ledge * motion.size):
        return None
    if not fall and motion.height[start - 1] - motion.height[flight.start - 1] > motion.size / 2:
        return None  # that fall had ended
    if fall and jump and not held_up and _is_from_floor(recording, fall, jump, windup[1]):
        if jump.start <= late:
            return None  # it did not wait for the floor, so it may have been just above it or already on it
        jump = None
    # A wind-up may hold the character up, so its frames say nothing about the fall.
    stop = jump.start - windup[1] if jump else fall.drop.last if fall and fall.drop else start
    is_mistimed = bool(fall and not jump and _jumps_later(recording, contact, fall, windup[1]))
    return _Attempt(
        contact, Passage(approach, stop, fall is not None), jump.rise if jump else None, is_mistimed
    )


def _jumps_later(recording: Recording, contact: Contact, fall: Flight, windup: int) -> bool:
    """Whether the fall ends in a jump in the air that is too late for this press, and has no other."""
    later = next((flight for flight in recording.flights if flight.start > fall.start), None)
    if not (later and later.rise and _is_in_the_air(recording, fall, later, windup)):
        return False
    return not any(
        contact.time < other.time < recording.motion.time[later.start] for other in recording.contacts
    )


def _edge_of_walk_off(approach: Approach, walks: Sequence[WalkOff]) -> Edge | None:
    """Where no corner stands out, a view that has not moved still shows where the creep left the ledge."""
    for walk in walks:
        motion, track = walk.recording.motion, walk.recording.observation.track
        then, now = walk.left[0] - 1, approach.frame - 1
        moved = np.hypot(track.view_x[now] - track.view_x[then], track.view_y[now] - track.view_y[then])
        apart = np.hypot(motion.x[now] - motion.x[then], motion.height[now] - motion.height[then])
        is_same = walk.edge and walk.edge.heading * approach.pace > 0 and apart < 2 * motion.size
        if is_same and moved < TUNING.place_doubt_px:
            return walk.edge
    return None


def _is_in_the_air(recording: Recording, fall: Flight, jump: Flight, windup: int) -> bool:
    """Whether the jump ends this fall where other falls go through. A wind-up there looks like a landing."""
    if fall.rise or not (fall.drop and 0 < jump.start - fall.drop.last <= windup + 1):
        return False
    motion = recording.motion

    def path(flight: Flight, last: int) -> tuple[Array, Array]:
        frames = slice(flight.start, last + 1)
        return motion.x[frames] - motion.x[flight.start - 1], motion.height[frames]

    across, height = (each[-1] for each in path(fall, fall.drop.last))
    top, clear = motion.height[fall.start - 1], TUNING.other_level * motion.size
    for other in recording.flights:
        if other.drop and not other.rise and abs(motion.height[other.start - 1] - top) < clear:
            places, heights = path(other, other.drop.last)
            at = int(np.argmax(heights <= height))
            if (
                heights[-1] < height - clear
                and abs(places[at] - across) < TUNING.same_fall_share * motion.size
            ):
                return True
    return False


def _is_from_floor(recording: Recording, fall: Flight, jump: Flight, windup: int) -> bool:
    """Whether the jump starts on the floor below. Then the press was refused, and the buffer kept it."""
    motion = recording.motion
    lowest, top = motion.height[fall.start : jump.start].min(initial=np.inf), motion.height[fall.start - 1]
    if top - lowest < TUNING.other_level * motion.size:
        return False
    # A jump in the air takes over from the fall at once. A landing has a pose of its own between the two.
    if fall.drop and jump.rise and jump.rise[1] - fall.drop.last - 1 > windup:
        return True
    # Other falls from that height show where the floor is, and so does this jump if it comes down again.
    floors = [jump.floor] + [
        other.floor
        for other in recording.flights
        if other.rise is None and abs(motion.height[other.start - 1] - top) < TUNING.other_level * motion.size
    ]
    above, squashed = (share * motion.size for share in TUNING.on_floor)
    return any(floor is not None and -squashed < lowest - floor < above for floor in floors)


def _is_fall_at(recording: Recording, flight: Flight, early: int, late: int) -> bool:
    return (
        flight.rise is None
        and early - TUNING.latest_press_seconds * recording.fps <= flight.start <= late
        and (flight.landing is None or flight.end >= early - 2)
        and not recording.motion.cut[flight.start : early].any()
    )


def _coarseness(walk: WalkOff) -> int:
    return walk.left[1] - walk.left[0]


def _walk_off_for(passage: Passage, own: list[WalkOff], borrowed: list[WalkOff]) -> WalkOff | None:
    edge = passage.approach.edge
    same = [walk for walk in own if edge and walk.edge and walk.edge.index == edge.index]
    alike = [
        walk for walk in own + borrowed if edge and walk.edge and look_alike(walk.edge.ledge, edge.ledge)
    ]
    return min(same or alike or own, key=_coarseness, default=None)


def _trial(recording: Recording, attempt: _Attempt, left: Bounds | None, delay: Delay | None) -> Trial:
    motion, contact, approach = recording.motion, attempt.contact, attempt.passage.approach
    pressed = motion.frame_at(contact.time)
    expected = recording.expected_rise(contact, delay) if delay else (pressed, pressed)
    watched = slice(expected[0], expected[1] + 3)
    known = attempt.rise is not None or (watched.stop <= len(motion) and motion.follows[watched].all())
    known, unseen = (False, MISTIMED) if attempt.is_mistimed else (known, UNSEEN)
    unknown = NO_DELAY if delay is None else NO_BOUNDARY if left is None else ""
    return replace(
        recording.trial("coyote", contact, left=left, rise=attempt.rise),
        accepted=attempt.rise is not None if known else None,
        speed=recording.screen_speed(approach.pace),
        motion=ledge_motion(recording, approach, left),
        doubts=recording.doubts(min(pressed, approach.frame - 3), expected[1]),
        note=unknown or ("" if known else unseen),
    )
