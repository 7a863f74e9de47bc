"""Sort each press by what the picture shows around it, and never by the value that it gave."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.observation import Contact
from measurements.engine.results import LedgeStill, PlayReason, Trial, spanning
from measurements.engine.setup import STANDARD_CASES
from measurements.engine.trials.buffer import buffer_trial
from measurements.engine.trials.coyote import coyote_trials
from measurements.engine.trials.jumps import jump_trials, trial_without_jump
from measurements.engine.trials.recording import Jump, Latency, Recording
from measurements.engine.trials.tuning import TUNING

_RUNNING = re.compile(r"\b(run|running|sprint\w*|dash\w*|walk\w*|moving)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Sorted:
    trials: list[Trial]
    reasons: dict[int | None, PlayReason]  # by input frame, for presses that are known to be something else
    has_boundary: bool
    ledge: LedgeStill | None


def sort_presses(recording: Recording, others: Sequence[Recording]) -> Sorted:
    protocol = recording.observation.setup.protocol
    kinds = {jump: _kind(recording, jump) for jump in recording.jumps}
    kinds |= _blind_play(recording, [jump for jump in kinds if kinds[jump] == "standing"])
    plain = _plain_jumps(recording, kinds)
    trials = jump_trials(recording, plain)
    windup = spanning([trial.counts["anticipation"] for trial in trials] or [(0, 0)])
    latency = Latency(recording.delay(plain) if plain else None, windup)
    reasons: dict[int | None, PlayReason] = {jump.contact.frame: kind for jump, kind in kinds.items()}

    taken = {jump.contact for jump in plain}
    early = {
        contact: at
        for contact in recording.contacts
        if contact.frame not in reasons and (at := _flight_under_way(recording, contact)) is not None
    }
    rest = [contact for contact in recording.contacts if contact not in taken and contact not in early]
    buffered = [buffer_trial(recording, contact, at, latency) for contact, at in early.items()]
    at_ledge, has_boundary, ledge = coyote_trials(recording, rest, latency, others)

    for kind, some in (("buffer", buffered), ("coyote", at_ledge)):
        if protocol in (kind, "mixed"):
            trials += some
        else:
            reasons |= {trial.input: "buffer_press" if kind == "buffer" else "coyote_press" for trial in some}
    if protocol == "jump":
        # The contributor says that it is a jump, so where the picture is at fault it can be marked by hand.
        unread = [trial_without_jump(recording, contact) for contact in rest if contact.frame not in reasons]
        trials += [trial for trial in unread if trial.doubts]
    if protocol not in ("coyote", "mixed"):
        has_boundary, ledge = False, None
    return Sorted(trials, reasons, has_boundary, ledge)


def _kind(recording: Recording, jump: Jump) -> PlayReason:
    motion, flight, rise = recording.motion, jump.flight, jump.rise[0]
    if (motion.up[max(rise - 3, 0) : rise] < -motion.moved).all():
        return "in_the_air"
    if _ends_elsewhere(recording, jump, motion.height[rise - 1] if flight.ground is None else flight.ground):
        return "other_level"
    # It may have set off only a moment before. A change of pose shifts it in one frame of these at most.
    lately = float(np.median(motion.dx[max(rise - 3, 0) : max(rise, 1)]))
    return "running" if max(abs(recording.pace(rise)), abs(lately)) >= motion.moved else "standing"


def _ends_elsewhere(recording: Recording, jump: Jump, ground: float) -> bool:
    """Whether it comes to rest above or below where it began. One that is lost to sight may not have."""
    motion, flight = recording.motion, jump.flight
    settled = slice(flight.end, flight.end + round(TUNING.settling_seconds * recording.fps))
    if not motion.follows[flight.start : flight.end + 1].all():
        return False
    if flight.drop:
        level = motion.height[flight.end] if flight.floor is None else flight.floor
        is_seen = flight.landing is not None or level < ground
    else:
        level = float(np.median(motion.height[settled]))
        is_seen = settled.stop <= len(motion) and bool(motion.follows[settled].all())
    return is_seen and bool(abs(level - ground) > TUNING.other_level * motion.size)


def _blind_play(recording: Recording, jumps: list[Jump]) -> dict[Jump, PlayReason]:
    """Of those in which the ground leaves the picture: the ones that may have come down on other ground."""
    motion = recording.motion
    blind = [jump for jump in jumps if motion.adrift[jump.flight.start : jump.flight.end].any()]
    found: dict[Jump, PlayReason] = {}
    for jump in blind:
        flight = jump.flight
        frames = flight.start + np.flatnonzero(motion.one_pose[flight.start : flight.end + 1])
        if (
            flight.ground is not None
            and flight.floor is not None
            and abs(flight.floor - flight.ground) > TUNING.other_level * motion.size
        ) or np.count_nonzero(np.abs(motion.dx[frames]) > motion.brisk) > TUNING.steered_share * len(frames):
            found[jump] = "level_unseen"
    # If most seem to, it is the view that is misplaced when the ground comes back.
    return found if 2 * len(found) < len(blind) else {}


def _plain_jumps(recording: Recording, kinds: dict[Jump, PlayReason]) -> list[Jump]:
    """The jumps that are trials."""
    setup = recording.observation.setup
    standing, running = ([jump for jump in kinds if kinds[jump] == kind] for kind in ("standing", "running"))
    if setup.protocol == "buffer" and len(standing) < TUNING.least_standing:
        # They serve only to find the delay, and a case may keep the character moving.
        return [jump for jump in kinds if jump in standing or jump in running]
    if setup.protocol in ("jump", "mixed") and setup.variant:
        return running if _RUNNING.search(setup.variant) or len(running) > len(standing) else standing
    return standing


def _flight_under_way(recording: Recording, contact: Contact) -> int | None:
    """The place of the jump in which this press was made. A case of one's own may be about a plain fall."""
    setup, pressed = recording.observation.setup, recording.motion.frame_at(contact.time)
    takes_falls = setup.protocol == "buffer" and setup.case not in STANDARD_CASES
    return next(
        (
            at
            for at, flight in recording.flights_near(pressed, pressed)
            # With under a frame of delay, the frame after a press is the first of its own jump.
            if flight.start < pressed <= flight.end + 2 and (flight.rise or takes_falls)
        ),
        None,
    )
