"""Presses made before a landing."""

from dataclasses import replace

import numpy as np

from measurements.engine.events.flights import Flight
from measurements.engine.observation import Contact
from measurements.engine.results import Trial
from measurements.engine.trials.offsets import NO_DELAY
from measurements.engine.trials.recording import Latency, Recording
from measurements.engine.trials.tuning import TUNING

UNSEEN = "The character is not in view after the landing, so it is not known whether it jumped."
SHARED = "Another press came before the next jump, so it is not known which one the game took."
IN_THE_AIR = "The character jumped again in the air, so this press was not buffered."


def buffer_trial(recording: Recording, contact: Contact, at: int, latency: Latency) -> Trial:
    """A press made in the flight at that place."""
    flight, after = recording.flights[at], next(iter(recording.flights[at + 1 : at + 2]), None)
    motion, landing, delay, windup = recording.motion, flight.landing, latency.delay, latency.windup
    if delay is None:
        return replace(recording.trial("buffer", contact), note=NO_DELAY)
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
        is_flipped=_is_flipped(recording, recording.expected_rise(contact, delay)[1] - windup[0], flight.end),
    )


def _is_flipped(recording: Recording, effect: int, landing: int) -> bool:
    """Whether it still goes one way at full pace when the press takes effect, and the other by the landing.

    With momentum it turns well after the pad does, so one that is slowing may have been flipped before.
    """
    motion = recording.motion
    frames = np.arange(max(effect - TUNING.speed_frames, 0), min(landing + TUNING.speed_frames, len(motion)))
    plain = motion.one_pose[frames]
    for way in (1, -1):
        steps = way * motion.dx[frames]
        fastest = steps[plain & (frames <= landing)].max(initial=0)
        going = frames[plain & (steps > max(motion.moved, TUNING.full_pace * fastest)) & (frames >= effect)]
        if len(going):
            after = frames > going[0]
            # Turning round changes the pose, so that step is believed only if plain ones go on the same way.
            is_back = after & (frames <= landing) & (steps < np.where(plain, -motion.moved, -fastest / 2))
            if is_back.any() and (steps[after & plain] < -motion.moved).any():
                return True
    return False


def _left_mid_air(recording: Recording, flight: Flight, after: Flight) -> bool:
    """A double jump ends a fall too, but at once, and well above the ground."""
    above = (
        flight.ground is not None
        and recording.motion.height[flight.end] - flight.ground > recording.motion.size / 4
    )
    return bool(above and recording.motion.seen[flight.end] and after.start - flight.end <= 1)
