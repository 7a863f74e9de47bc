"""Presses that are no trial. None is dropped in silence."""

from collections.abc import Container, Mapping

from measurements.engine.observation import Contact, Flag
from measurements.engine.results import PlayReason, SetAside
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING

NOTES: dict[PlayReason, str] = {
    "running": "A running jump. This run's jump trials are made from a standstill.",
    "standing": "A standing jump. This run's variant is a running one.",
    "other_level": "A jump that ends higher or lower than it began.",
    "level_unseen": "The ground left the picture, and this jump may have ended on other ground.",
    "in_the_air": "A press in the air, neither just after a ledge nor in a jump.",
    "coyote_press": "A press at a ledge, which only a coyote or a mixed run counts.",
    "buffer_press": "A press before a landing, which only a buffer or a mixed run counts.",
    "no_jump": "The character is in view, and does not jump, fall or land near this press.",
    "unseen": "The character is not in view about this press, as in a menu, a fade or a death.",
    "other_speed": "The file does not run at its stated speed here, so this press cannot be timed.",
    "cut_short": "The video ends before what followed this press.",
}


def list_play(
    recording: Recording, counted: Container[int | None], reasons: Mapping[int | None, PlayReason]
) -> tuple[SetAside, ...]:
    """`counted` has the input frames of the trials, and `reasons` what is already known of the others."""
    found = [
        (contact.frame, reasons.get(contact.frame) or _reason(recording, contact))
        for contact in recording.observation.contacts
        if contact.frame not in counted
    ]
    return tuple(SetAside(frame, reason, NOTES[reason]) for frame, reason in found)


def _reason(recording: Recording, contact: Contact) -> PlayReason:
    motion = recording.motion
    pressed = motion.frame_at(contact.time)
    if pressed >= len(motion):
        return "cut_short"
    if motion.flags[pressed] & Flag.OFF_CADENCE:
        return "other_speed"
    if not motion.follows[pressed : pressed + round(TUNING.longest_wait_seconds * recording.fps)].all():
        return "unseen"
    near = recording.flights_near(pressed, pressed)
    return "in_the_air" if any(flight.start <= pressed <= flight.end for _, flight in near) else "no_jump"
