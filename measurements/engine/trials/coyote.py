"""Presses made at a ledge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from measurements.engine.delay import Delay
from measurements.engine.events.flights import Flight
from measurements.engine.observation import Contact
from measurements.engine.results import Bounds, LedgeStill, Trial, spanning
from measurements.engine.trials.approaches import approach_to
from measurements.engine.trials.boundary import Passage, find_lefts, find_misplaced
from measurements.engine.trials.jumps import jump_trials
from measurements.engine.trials.ledges import look_alike
from measurements.engine.trials.offsets import NO_DELAY
from measurements.engine.trials.recording import Jump, Recording
from measurements.engine.trials.still import ledge_still
from measurements.engine.trials.tuning import TUNING
from measurements.engine.trials.walkoff import WalkOff, find_walk_offs, first_fall

NO_WALK_OFF = "There is no walk-off of this ledge to find its boundary from."
NO_BOUNDARY = (
    "The ledge could not be placed in this trial. Film where its corner stands out from what is behind it."
)
SLIPPED = "The view could not be followed up to the ledge, so the speed is not known."
UNSEEN = "The character is not in view after the press, so it is not known whether it jumped."


@dataclass(frozen=True)
class _Attempt:
    contact: Contact
    passage: Passage
    rise: Bounds | None


def coyote_trials(
    recording: Recording, others: Sequence[Recording]
) -> tuple[list[Trial], bool, LedgeStill | None]:
    """The trials, whether the run has a boundary, and its own walk-off's picture."""
    standing = [jump for jump in recording.jumps if _is_standing(recording, jump)]
    trials = jump_trials(recording, standing)
    own = find_walk_offs(recording)
    borrowed = [walk for other in others for walk in find_walk_offs(other)]
    delay = recording.delay(standing) if standing else None
    windup = spanning([trial.counts["anticipation"] for trial in trials] or [(0, 0)])
    attempts = _attempts(recording, standing, delay, windup)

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
                trial = replace(trial, speed=None, doubts=("tracking",), note=SLIPPED)
            trials.append(trial if walk else replace(trial, note=NO_WALK_OFF))
    trials += [Trial("walk_off", fall=recording.observation.track.shown[walk.shows]) for walk in own]
    return trials, has_boundary, ledge_still(min(own, key=_coarseness)) if own else None


def _is_standing(recording: Recording, jump: Jump) -> bool:
    falling = recording.motion.up[max(jump.rise[0] - 3, 0) : jump.rise[0]] < -recording.motion.moved
    return (
        abs(recording.pace(jump.rise[0])) < recording.motion.moved
        and jump.flight.ground is not None
        and not falling.all()
    )


def _attempts(
    recording: Recording, standing: list[Jump], delay: Delay | None, windup: Bounds
) -> list[_Attempt]:
    """Every other press that was made while running at a ledge or falling from one."""
    motion, found = recording.motion, []
    plain = {jump.contact for jump in standing}
    paired = {jump.contact: jump.flight for jump in recording.jumps}
    lag = round(TUNING.longest_lag_seconds * recording.fps)
    for contact in (contact for contact in recording.contacts if contact not in plain):
        pressed = motion.frame_at(contact.time)
        early, late = recording.expected_rise(contact, delay) if delay else (pressed, pressed + lag)
        jump = paired.get(contact) if not delay else None
        # A game may skip the wind-up once the character is off the ground.
        soonest = early - windup[1] - 1
        jump = jump or next(
            (f for f in recording.flights if f.rise and soonest <= f.rise[1] and f.start <= late + 1), None
        )
        fall = next((f for f in recording.flights if _is_fall_at(recording, f, early, late + lag)), None)
        flight = fall or jump
        if flight is None:
            continue
        start = first_fall(motion, flight)
        approach = approach_to(recording, start)
        if approach is None:
            continue
        near = approach.edge is not None and approach.beyond(start) > -TUNING.near_ledge * motion.size
        if fall or near:
            # A wind-up may hold the character up, so its frames say nothing about the fall.
            stop = jump.start - windup[1] if jump else fall.drop.last if fall and fall.drop else start
            found.append(
                _Attempt(contact, Passage(approach, stop, fall is not None), jump.rise if jump else None)
            )
    return found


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
    unknown = NO_DELAY if delay is None else NO_BOUNDARY if left is None else ""
    return replace(
        recording.trial("coyote", contact, left=left, rise=attempt.rise),
        accepted=attempt.rise is not None if known else None,
        speed=recording.screen_speed(approach.pace),
        doubts=recording.doubts(min(pressed, approach.frame - 3), expected[1]),
        note=unknown or ("" if known else UNSEEN),
    )
