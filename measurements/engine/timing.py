"""Time the track and the contacts on one clock, once the whole capture has been seen."""

import math
from dataclasses import replace

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Contact, Flag, TimeFault, Track
from measurements.engine.screen.clock import Beat, Slip
from measurements.engine.tracking.tracker import Tracker
from measurements.engine.watch import Watch


def timed_track(watch: Watch, tracker: Tracker, beat: Beat, times: Array, off_cadence: Array) -> Track:
    """The clock now knows what came later too, so every game frame is timed again."""
    screen, holds = watch.screen, watch.assembler.holds
    ticks = beat.nearest_ticks(np.array(tracker.ticks))
    # Where the first timing was half a period out, two pictures can claim one tick.
    ticks = np.maximum.accumulate(ticks - np.arange(len(ticks)) * 1e-4) + np.arange(len(ticks)) * 1e-4
    changes = ticks + beat.scan.delays(screen, tracker.places)
    if holds.is_uneven:
        changes += (np.array(holds.lateness)[: len(ticks)] + tracker.ticks - ticks) * holds.weights[
            : len(ticks)
        ]
    shown = np.maximum.accumulate(np.minimum(np.searchsorted(times, changes), len(times) - 1))
    slots = np.clip(ticks // beat.nominal_period, 0, len(off_cadence) - 1).astype(int)
    flags = np.array(tracker.flags) | off_cadence[slots] * int(Flag.OFF_CADENCE)
    columns = tracker.columns
    columns["picture_x"], columns["picture_y"] = watch.camera.in_picture(
        screen.to_stored(tracker.places), shown
    ).T
    return Track(
        time=tuple(np.round(ticks + marked_delay(watch, beat), 5).tolist()),
        shown=tuple(shown.tolist()),
        flags=tuple(flags.tolist()),
        **{name: tuple(np.round(column, 2).tolist()) for name, column in columns.items()},
    )


def marked_delay(watch: Watch, beat: Beat) -> float:
    return float(beat.scan.delays(watch.screen, watch.screen.character_centre[None])[0])


def time_faults(beat: Beat, times: Array, capture_fps: float) -> tuple[TimeFault, ...]:
    """A shorter gap than half a game frame hides none, and is believed unless the beat leaps there too."""
    lost = np.diff(times) - 1 / capture_fps
    gaps = [
        TimeFault(
            "gap",
            round(float(times[at]), 5),
            round(float(times[at + 1]), 5),
            math.ceil(lost[at] / beat.period - 0.1),
        )
        for at in np.flatnonzero(lost > beat.period / 2)
    ]
    slips = [
        TimeFault(
            "refresh" if _is_one_refresh(slip, beat) else "slip", round(slip.start, 5), round(slip.end, 5), 1
        )
        for slip in beat.slips
    ]
    # If the beat leaps at a gap, the gap is not as long as the stamps say.
    at_gaps = {
        (gap, slip) for gap in gaps for slip in slips if slip.start <= gap.end and gap.start <= slip.end
    }
    false = [replace(gap, kind="false_gap") for gap in {gap for gap, _ in at_gaps}]
    others = set(gaps + slips).difference(*at_gaps)
    return tuple(sorted([*false, *others], key=lambda fault: fault.start))


def _is_one_refresh(slip: Slip, beat: Beat) -> bool:
    return beat.scan.is_fast and abs(abs(slip.turns) * beat.period - abs(beat.scan.seconds)) < beat.period / 8


def on_character_clock(contacts: list[Contact], watch: Watch, beat: Beat) -> tuple[Contact, ...]:
    """The sensor reads the button's rows at another moment of each frame than the character's."""
    screen = watch.screen
    places = np.vstack([watch.button.corners.mean(0), screen.to_stored(screen.character_centre[None])])
    later = -beat.scan.shutter_seconds * float(np.diff(screen.sensor_rows(places))[0])
    # Where the game drifts against the refresh, each picture waits for up to one, unseen by the ticks.
    waits = max(
        (abs(slip.turns) * beat.period / 2 for slip in beat.slips if _is_one_refresh(slip, beat)), default=0
    )
    return tuple(
        replace(
            contact,
            time=round(contact.time + later, 5),
            doubt=round(contact.doubt + waits, 5),
            release_time=None if contact.release_time is None else round(contact.release_time + later, 5),
        )
        for contact in contacts
    )
