"""Presses made before a landing."""

from dataclasses import replace

from measurements.engine.delay import Delay
from measurements.engine.events.flights import Flight
from measurements.engine.observation import Contact
from measurements.engine.results import Bounds, Trial, spanning
from measurements.engine.trials.jumps import jump_trials
from measurements.engine.trials.offsets import NO_DELAY
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING

UNSEEN = "The character is not in view after the landing, so it is not known whether it jumped."
SHARED = "Another press came before the next jump, so it is not known which one the game took."
IN_THE_AIR = "The character jumped again in the air, so this press was not buffered."


def buffer_trials(recording: Recording) -> list[Trial]:
    trials = jump_trials(recording, recording.jumps)
    paired = {jump.contact for jump in recording.jumps}
    early = [contact for contact in recording.contacts if contact not in paired]
    if not recording.jumps:
        return [replace(recording.trial("buffer", contact), note=NO_DELAY) for contact in early]
    delay, windup = (
        recording.delay(recording.jumps),
        spanning([trial.counts["anticipation"] for trial in trials]),
    )
    for contact in early:
        pressed = recording.motion.frame_at(contact.time)
        at = next(
            (at for at, flight in enumerate(recording.flights) if flight.start <= pressed <= flight.end + 2),
            None,
        )
        if at is not None:
            after = recording.flights[at + 1] if at + 1 < len(recording.flights) else None
            trials.append(_trial(recording, contact, recording.flights[at], after, delay, windup))
    return trials


def _trial(
    recording: Recording, contact: Contact, flight: Flight, after: Flight | None, delay: Delay, windup: Bounds
) -> Trial:
    motion, landing = recording.motion, flight.landing
    pressed = motion.frame_at(contact.time)
    if landing is None:
        note = UNSEEN if flight.drop else IN_THE_AIR
        return replace(
            recording.trial("buffer", contact), note=note, doubts=recording.doubts(pressed, flight.end + 3)
        )
    ready = landing[1] + 1
    deadline = max(
        ready + windup[1] + round(TUNING.longest_wait_seconds * recording.fps),
        recording.expected_rise(contact, delay)[1] + 2,
    )
    rise = after.rise if after and after.start <= deadline else None
    accepted, note = True, ""
    if rise is None:
        watched = slice(landing[0] + 1, deadline)
        in_view = (
            deadline < len(motion) and not motion.cut[watched].any() and motion.seen[watched].mean() > 0.5
        )
        accepted, note = False, "" if in_view else UNSEEN
    elif any(
        other.time > contact.time and recording.expected_rise(other, delay)[0] <= rise[1]
        for other in recording.contacts
    ):
        rise, note = None, SHARED
    elif after and _left_mid_air(recording, flight, after):
        landing, note = None, IN_THE_AIR
    return replace(
        recording.trial("buffer", contact, landing=landing, rise=rise),
        accepted=None if note else accepted,
        doubts=recording.doubts(pressed, rise[1] if rise else ready),
        note=note,
    )


def _left_mid_air(recording: Recording, flight: Flight, after: Flight) -> bool:
    """A double jump ends a fall too, but at once, and well above the ground."""
    above = (
        flight.ground is not None
        and recording.motion.height[flight.end] - flight.ground > recording.motion.size / 4
    )
    return bool(above and after.start - flight.end <= 1)
