"""Presses made before a landing."""

from dataclasses import replace

from measurements.engine.delay import Delay
from measurements.engine.observation import Contact
from measurements.engine.results import Bounds, Trial, between, spanning
from measurements.engine.trials.flights import Flight
from measurements.engine.trials.jumps import jump_trials
from measurements.engine.trials.run import NO_DELAY, Run, held_ms, slack

# A buffered jump fires within this long of the landing, on top of its wind-up.
LONGEST_WAIT_SECONDS = 0.2
UNSEEN = "The character is not in view after the landing, so it is not known whether it jumped."
SHARED = "Another press came before the next jump, so it is not known which one the game took."
IN_THE_AIR = "The character jumped again in the air, so this press was not buffered."


def buffer_trials(run: Run) -> list[Trial]:
    trials = jump_trials(run, run.jumps)
    paired = {jump.contact for jump in run.jumps}
    early = [contact for contact in run.contacts if contact not in paired]
    if not run.jumps:
        return [Trial("buffer", contact.frame, contact.release_frame, note=NO_DELAY) for contact in early]
    delay, windup = run.delay(run.jumps), spanning([trial.counts["anticipation"] for trial in trials])
    for contact in early:
        pressed = run.motion.frame_at(contact.time)
        at = next(
            (at for at, flight in enumerate(run.flights) if flight.start <= pressed <= flight.end + 2), None
        )
        if at is not None:
            after = run.flights[at + 1] if at + 1 < len(run.flights) else None
            trials.append(_trial(run, contact, run.flights[at], after, delay, windup))
    return trials


def _trial(
    run: Run, contact: Contact, flight: Flight, after: Flight | None, delay: Delay, windup: Bounds
) -> Trial:
    motion, landing = run.motion, flight.landing
    pressed = motion.frame_at(contact.time)
    trial = Trial("buffer", contact.frame, contact.release_frame, held_ms=held_ms(contact))
    if landing is None:
        return replace(
            trial, note=UNSEEN if flight.drop else IN_THE_AIR, doubts=motion.doubts(pressed, flight.end + 3)
        )
    ready = (landing[0] + 1, landing[1] + 1)
    low, high = between(ready, between(run.expected_rise(contact, delay), windup))
    deadline = ready[1] + windup[1] + max(round(LONGEST_WAIT_SECONDS * run.fps), -low + 1)
    rise = after.rise if after and after.start <= deadline else None
    trial = replace(
        trial,
        landing=run.shown(landing),
        rise=run.shown(rise),
        slack=slack(landing=landing, rise=rise),
        offsets=tuple(range(low, high + 1)),
        seen_offset=ready[0] - pressed,
        doubts=motion.doubts(pressed, rise[1] if rise else ready[1]),
    )
    if rise is None:
        in_view = deadline < len(motion) and not motion.cut[ready[0] : deadline].any()
        known = in_view and motion.seen[ready[0] : deadline].mean() > 0.5
        return replace(trial, accepted=False) if known else replace(trial, note=UNSEEN)
    if any(
        other.time > contact.time and run.expected_rise(other, delay)[0] <= rise[1] for other in run.contacts
    ):
        return replace(trial, rise=None, note=SHARED)
    if after and _left_mid_air(run, flight, after):
        return replace(trial, landing=None, note=IN_THE_AIR)
    waited = between(between(rise, windup), ready)
    counts = {"buffer_delay": (max(waited[0], 0), max(waited[1], 0))} if low > 0 else {}
    return replace(trial, accepted=True, counts=counts)


def _left_mid_air(run: Run, flight: Flight, after: Flight) -> bool:
    """A double jump ends a fall too, but at once, and well above the ground."""
    above = flight.ground is not None and run.motion.height[flight.end] - flight.ground > run.motion.size / 4
    return bool(above and after.start - flight.end <= 1)
