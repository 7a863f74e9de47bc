"""Plain jumps as trials."""

from measurements.engine.observation import Contact
from measurements.engine.results import SPANS, Bounds, Trial, between
from measurements.engine.trials.flights import heights, odd_steps
from measurements.engine.trials.run import Jump, Run, held_ms, slack

NO_LANDING = "The jump is not seen through to its landing."
NO_JUMP = "No jump was seen after this press."


def jump_trials(run: Run, jumps: list[Jump]) -> list[Trial]:
    return [_trial(run, jump, windup) for jump, windup in zip(jumps, run.windups(jumps), strict=True)]


def fruitless(run: Run, contact: Contact) -> Trial:
    """A press is never dropped in silence, even one that came to nothing."""
    pressed = run.motion.frame_at(contact.time)
    doubts = run.motion.doubts(pressed, pressed + round(run.fps / 4))
    return Trial(
        "jump", contact.frame, contact.release_frame, held_ms=held_ms(contact), doubts=doubts, note=NO_JUMP
    )


def _trial(run: Run, jump: Jump, windup: Bounds) -> Trial:
    flight, contact, response = jump.flight, jump.contact, run.response(jump)
    events = {"rise": flight.rise, "apex": flight.apex, "fall": flight.fall, "landing": flight.landing}
    counts = {"anticipation": windup}
    for name, (later, earlier) in SPANS.items():
        if (end := events[later]) and (start := events[earlier]):
            low, high = between(end, start)
            counts[name] = (max(low, 0), high)
    pace = run.pace(flight.start)
    return Trial(
        "jump",
        input=contact.frame,
        release=contact.release_frame,
        rise=run.shown(flight.rise),
        apex=run.shown(flight.apex),
        fall=run.shown(flight.fall),
        landing=run.shown(flight.landing),
        slack=slack(**events),
        counts=counts,
        response_ms=round(response.ms, 2),
        response_doubt_ms=round(response.doubt_ms, 2),
        held_ms=held_ms(contact),
        heights=heights(run.motion, flight),
        odd_steps=odd_steps(run.motion, flight),
        speed=run.screen_speed(pace) if abs(pace) > run.motion.moved else 0.0,
        doubts=run.motion.doubts(run.motion.frame_at(contact.time), flight.end + 1),
        note="" if flight.landing else NO_LANDING,
    )
