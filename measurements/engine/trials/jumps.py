"""Plain jumps as trials."""

from dataclasses import replace

from measurements.engine.events.flights import Flight, heights, is_well_seen, odd_steps
from measurements.engine.observation import Contact
from measurements.engine.results import SPANS, Bounds, Doubt, Trial, between
from measurements.engine.trials.offsets import response
from measurements.engine.trials.quantities import jump_motion
from measurements.engine.trials.recording import Jump, Recording

NO_LANDING = "The jump is not seen through to its landing."
NO_WORLD = (
    "The view follows the character until the ground has left the picture, and nothing else of the world's "
    "own layer is in it. The take-off and the landing are seen, but not the top. Jump beside a wall."
)
NO_JUMP = "No jump was seen after this press."
OVER_A_FAULT = "The file's times are in doubt during this jump, so its counts are widened."


def jump_trials(recording: Recording, jumps: list[Jump]) -> list[Trial]:
    return [
        _trial(recording, jump, windup) for jump, windup in zip(jumps, recording.windups(jumps), strict=True)
    ]


def trial_without_jump(recording: Recording, contact: Contact) -> Trial:
    pressed = recording.motion.frame_at(contact.time)
    return replace(
        recording.trial("jump", contact),
        doubts=recording.doubts(pressed, pressed + round(recording.fps / 4)),
        note=NO_JUMP,
    )


def _trial(recording: Recording, jump: Jump, windup: Bounds) -> Trial:
    flight, motion = jump.flight, recording.motion
    events = {"rise": flight.rise, "apex": flight.apex, "fall": flight.fall, "landing": flight.landing}
    trial = recording.trial("jump", jump.contact, **events)
    pressed = motion.frame_at(jump.contact.time)
    spare = _spare_frames(recording, pressed, jump.rise[1])
    counts = {"anticipation": (max(windup[0] - spare, 0), windup[1] + spare)}
    note = (
        NO_WORLD if motion.adrift[flight.start : flight.end].any() else "" if flight.landing else NO_LANDING
    )
    for name, (later, earlier) in SPANS.items():
        if (end := events[later]) and (start := events[earlier]):
            low, high = between(end, start)
            # A flight that is the same as others, step for step, has lost no frame and gained none.
            spare = 0 if flight.is_borne_out else _spare_frames(recording, start[0] - 1, end[1])
            counts[name], note = (max(low - spare, 0), high + spare), note or (OVER_A_FAULT if spare else "")
    found, pace = response(trial, 1 / recording.fps), recording.pace(flight.start)
    return replace(
        trial,
        counts=counts,
        response_ms=found.ms,
        response_doubt_ms=found.doubt_ms,
        heights=heights(motion, flight),
        odd_steps=odd_steps(motion, flight),
        motion=jump_motion(recording, flight),
        speed=recording.screen_speed(pace) if abs(pace) > motion.moved else 0.0,
        doubts=tuple(
            dict.fromkeys(recording.doubts(pressed, flight.end + 1) + _odd_one_out(recording, flight))
        ),
        note=note,
    )


def _odd_one_out(recording: Recording, flight: Flight) -> tuple[Doubt, ...]:
    """Reasons to doubt a flight that no others bear out, before it is held against the game."""
    if flight.is_borne_out:
        return ()
    # A file that has lost frames and closed up the gaps may have lost a whole game frame, which
    # leaves no sign.
    if any(fault.kind == "slip" for fault in recording.time_faults):
        return ("dropped_frames",)
    return () if is_well_seen(recording.motion, flight) else ("tracking",)


def _spare_frames(recording: Recording, first: int, last: int) -> int:
    start, end = (
        float(recording.motion.time[min(max(n, 0), len(recording.motion) - 1)]) for n in (first, last)
    )
    return sum(fault.frames for fault in recording.faults_between(start, end))
