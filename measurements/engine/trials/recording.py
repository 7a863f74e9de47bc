"""One run's flights and presses, and which press caused which jump."""

import bisect
import statistics
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from measurements.engine.delay import LONGEST_RESPONSE, Delay, Response, bound_delay
from measurements.engine.events.flights import Flight, find_flights
from measurements.engine.events.gaps import judge_gap
from measurements.engine.events.motion import Motion
from measurements.engine.events.windup import Lead, find_windups
from measurements.engine.observation import Contact, Flag, Observation, TimeFault
from measurements.engine.results import Bounds, Doubt, Moment, Trial, TrialKind, between
from measurements.engine.trials.tuning import TUNING


@dataclass(frozen=True)
class Jump:
    """A press, and the flight that it began."""

    contact: Contact
    flight: Flight
    rise: Bounds


@dataclass(frozen=True)
class Latency:
    """What the plain jumps say of every other press."""

    delay: Delay | None
    windup: Bounds


class Recording:
    def __init__(self, observation: Observation, kept_walk_offs: Collection[int] | None = None) -> None:
        self.observation = observation
        # The capture frames at which those walk-offs fall that may set a boundary. None: all may.
        self.kept_walk_offs = kept_walk_offs
        self.fps = observation.game_fps
        self.motion = motion = Motion(observation.track, observation.character_size[1])
        self.flights = find_flights(motion, self.fps)
        self.time_faults = tuple(judge_gap(motion, fault) for fault in observation.time_faults)
        # The ends of a ramped export run at another speed, so nothing in them can be timed.
        self.contacts = [
            contact
            for contact in observation.contacts
            if motion.frame_at(contact.time) < len(motion)
            and not motion.flags[motion.frame_at(contact.time)] & Flag.OFF_CADENCE
        ]
        self._starts = [flight.start for flight in self.flights]
        self.jumps = self._pair()

    def flights_near(self, first: int, last: int) -> list[tuple[int, Flight]]:
        """With their places: those that begin between two frames, and the two before and the one after."""
        start = max(bisect.bisect_left(self._starts, first) - 2, 0)
        return list(enumerate(self.flights[start : bisect.bisect(self._starts, last) + 1], start))

    def windups(self, jumps: list[Jump]) -> list[Bounds]:
        leads = [
            Lead(min(self.motion.frame_at(jump.contact.time), jump.rise[0]), jump.rise[0]) for jump in jumps
        ]
        counts = find_windups(self.motion, leads)
        return [
            (low, high + jump.rise[1] - jump.rise[0]) for (low, high), jump in zip(counts, jumps, strict=True)
        ]

    def response(self, jump: Jump) -> Response:
        early, late = (float(self.motion.time[n]) - jump.contact.time for n in jump.rise)
        return Response(
            500 * (early + late), 500 * (late - early) + 1000 * self.press_doubt(jump.contact, jump.rise[1])
        )

    def delay(self, jumps: list[Jump]) -> Delay:
        return bound_delay([self.response(jump) for jump in jumps], 1000 / self.fps)

    def expected_rise(self, contact: Contact, delay: Delay) -> Bounds:
        """Where the rise would have been, had the character been standing."""
        return (
            self.motion.frame_at(contact.time - contact.doubt + delay.min_ms / 1000),
            self.motion.frame_at(contact.time + contact.doubt + delay.max_ms / 1000),
        )

    def faults_between(self, start: float, end: float) -> list[TimeFault]:
        return [
            fault
            for fault in self.time_faults
            if fault.start < max(start, end) and fault.end > min(start, end)
        ]

    def press_doubt(self, contact: Contact, frame: int) -> float:
        """How far the time from a contact to a game frame may be out, in seconds."""
        time = float(self.motion.time[min(frame, len(self.motion) - 1)])
        # A rise is expected after the press, so the time up to then counts too.
        faults = self.faults_between(min(contact.time, time), max(time, contact.time + 1 / self.fps))
        return contact.doubt + sum(fault.frames for fault in faults) / self.fps

    def trial(self, kind: TrialKind, contact: Contact, **events: Bounds | None) -> Trial:
        """A press and its events. One that may be any of several frames is shown at the middle one."""
        known = {name: event for name, event in events.items() if event}
        # Of two frames that may be the landing, the later has the landing pose, and is the likelier.
        # A step at the top that is too small to be sure of is shown as none, so the fall is the later too.
        middles = {
            name: min(max((sum(event) + (name in ("fall", "landing"))) // 2, 0), len(self.motion) - 1)
            for name, event in known.items()
        }
        counted_to = middles.get("left", middles.get("landing" if kind == "buffer" else "rise"))
        doubt = contact.doubt if counted_to is None else self.press_doubt(contact, counted_to)
        moments: dict[str, Moment] = {name: (float(self.motion.time[n]), 0.0) for name, n in middles.items()}
        frames = {name: self.observation.track.shown[n] for name, n in middles.items()}
        held = (
            None if contact.release_time is None else round(1000 * (contact.release_time - contact.time), 1)
        )
        return Trial(
            kind,
            contact.frame,
            contact.release_frame,
            rise=frames.get("rise"),
            apex=frames.get("apex"),
            fall=frames.get("fall"),
            landing=frames.get("landing"),
            left=frames.get("left"),
            slack={
                name: between(event, (middles[name],) * 2)
                for name, event in known.items()
                if event[0] != event[1]
            },
            held_ms=held,
            moments={"input": (contact.time, round(doubt, 5)), **moments},
        )

    def doubts(self, first: int, last: int) -> tuple[Doubt, ...]:
        start, end = (float(self.motion.time[min(max(n, 0), len(self.motion) - 1)]) for n in (first, last))
        faulty: tuple[Doubt, ...] = ("dropped_frames",) if self.faults_between(start, end) else ()
        seen = self.motion.doubts(first, last)
        display = self.observation.display
        if seen and display and display.kind in ("crt", "black_frames", "pwm"):
            # There a game frame goes unseen because it was dark, and the file may be whole.
            seen = ("tracking",)
        return tuple(dict.fromkeys(faulty + seen))

    def pace(self, frame: int) -> float:
        """Pixels a frame to the right, up to `frame`."""
        frames = np.arange(max(frame - TUNING.speed_frames, 0), frame)
        steps = self.motion.dx[frames[self.motion.one_pose[frames]]]
        if 2 * len(steps) >= len(frames) > 0:
            return float(steps.mean())
        # A short stride may change the pose in every frame.
        steps = self.motion.dx[frames[self.motion.follows[frames]]]
        return float(np.median(steps)) if len(steps) else 0.0

    def screen_speed(self, pace: float) -> float:
        return round(abs(pace) * self.fps / self.observation.screen_size[0], 3)

    def _pair(self) -> list[Jump]:
        options: list[list[Jump]] = []
        for before, flight in zip([None, *self.flights], self.flights, strict=False):
            landed = before.end if before and before.drop and (before.rise or before.landing) else None
            if flight.rise is None or (landed and flight.start - landed <= TUNING.settled_frames):
                continue
            time = float(self.motion.time[flight.rise[1]])
            near = [
                Jump(c, flight, flight.rise) for c in self.contacts if 0 < time - c.time < LONGEST_RESPONSE
            ]
            # A press made in the air may have been buffered.
            if landed:
                near = [jump for jump in near if jump.contact.time > self.motion.time[landed]]
            if near:
                options.append(near)
        if not options:
            return []
        usual = statistics.median(self.response(near[-1]).ms for near in options)
        chosen = [min(near, key=lambda jump: abs(self.response(jump).ms - usual)) for near in options]
        # A second climb soon after one press is a bounce or a second stage of the same jump.
        return list({jump.contact: jump for jump in reversed(chosen)}.values())[::-1]
