"""One run's flights and presses, and which press caused which jump."""

import statistics
from dataclasses import dataclass

import numpy as np

from measurements.engine.delay import LONGEST_RESPONSE, Delay, Response, bound_delay
from measurements.engine.motion import Motion
from measurements.engine.observation import Contact, Flag, Observation
from measurements.engine.results import Bounds, between
from measurements.engine.trials.flights import Flight, find_flights
from measurements.engine.trials.windup import Lead, find_windups

# A jump this soon after a landing may have waited for it, so it says nothing of the delay.
SETTLED_FRAMES = 3
SPEED_FRAMES = 8
NO_DELAY = "The delay of game and display is not known. Begin the capture with a few plain standing jumps."


@dataclass(frozen=True)
class Jump:
    """A press, and the flight that it began."""

    contact: Contact
    flight: Flight
    rise: Bounds


class Run:
    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.fps = observation.game_fps
        self.motion = motion = Motion(observation.track, observation.character_size[1])
        self.flights = find_flights(motion, self.fps)
        # The ends of a ramped export run at another speed, so nothing in them can be timed.
        self.contacts = [
            contact
            for contact in observation.contacts
            if motion.frame_at(contact.time) < len(motion)
            and not motion.flags[motion.frame_at(contact.time)] & Flag.OFF_CADENCE
        ]
        self.jumps = self._pair()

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
        return Response(500 * (early + late), 500 * (late - early) + 1000 * jump.contact.doubt)

    def delay(self, jumps: list[Jump]) -> Delay:
        return bound_delay([self.response(jump) for jump in jumps], 1000 / self.fps)

    def expected_rise(self, contact: Contact, delay: Delay) -> Bounds:
        """Where the rise would have been, had the character been standing."""
        return (
            self.motion.frame_at(contact.time - contact.doubt + delay.least_ms / 1000),
            self.motion.frame_at(contact.time + contact.doubt + delay.most_ms / 1000),
        )

    def shown(self, event: Bounds | None) -> int | None:
        """The capture frame of an event; of the middle one, where it may be any of several."""
        if event is None:
            return None
        return self.observation.track.shown[min(max(sum(event) // 2, 0), len(self.motion) - 1)]

    def pace(self, frame: int) -> float:
        """Pixels a frame to the right, up to `frame`."""
        frames = np.arange(max(frame - SPEED_FRAMES, 0), frame)
        steps = self.motion.dx[frames[self.motion.plain[frames]]]
        return float(steps.mean()) if len(steps) else 0.0

    def screen_speed(self, pace: float) -> float:
        return round(abs(pace) * self.fps / self.observation.screen_size[0], 3)

    def _pair(self) -> list[Jump]:
        options: list[list[Jump]] = []
        for before, flight in zip([None, *self.flights], self.flights, strict=False):
            landed = before.end if before and before.drop and (before.rise or before.landing) else None
            if flight.rise is None or (landed and flight.start - landed <= SETTLED_FRAMES):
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


def held_ms(contact: Contact) -> float | None:
    return None if contact.release_time is None else round(1000 * (contact.release_time - contact.time), 1)


def slack(**events: Bounds | None) -> dict[str, Bounds]:
    """How far each unsettled event may lie from the middle frame, which is the one that is marked."""
    unsettled = {name: event for name, event in events.items() if event and event[0] != event[1]}
    return {name: between(event, (sum(event) // 2,) * 2) for name, event in unsettled.items()}
