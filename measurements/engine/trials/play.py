"""Presses that are no trial. None is dropped in silence."""

from collections.abc import Container

from measurements.engine.observation import Contact, Flag
from measurements.engine.results import PlayReason, SetAside
from measurements.engine.trials.recording import Recording

NOTES: dict[PlayReason, str] = {
    "no_jump": "No jump, fall or landing was seen near this press.",
    "not_at_ledge": "This press was neither a standing jump nor made while running off a ledge.",
    "other_speed": "The file does not run at its stated speed here, so this press cannot be timed.",
    "cut_short": "The video ends before what followed this press.",
}


def list_play(
    recording: Recording, counted: Container[int | None], unfinished: Container[int | None]
) -> tuple[SetAside, ...]:
    """`counted` has the input frames of the trials, and `unfinished` of those that the video cut off."""
    reasons = [
        (contact.frame, "cut_short" if contact.frame in unfinished else _reason(recording, contact))
        for contact in recording.observation.contacts
        if contact.frame not in counted
    ]
    return tuple(SetAside(frame, reason, NOTES[reason]) for frame, reason in reasons)


def _reason(recording: Recording, contact: Contact) -> PlayReason:
    pressed = recording.motion.frame_at(contact.time)
    if pressed >= len(recording.motion):
        return "cut_short"
    if recording.motion.flags[pressed] & Flag.OFF_CADENCE:
        return "other_speed"
    in_flight = any(flight.start <= pressed <= flight.end for flight in recording.flights)
    return (
        "not_at_ledge" if in_flight or any(jump.contact == contact for jump in recording.jumps) else "no_jump"
    )
