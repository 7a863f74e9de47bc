"""Place the character against a ledge's drawn corner, which outlasts cuts and respawns."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.observation import Ledge
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING

_UNSEEN = -1


@dataclass(frozen=True)
class Edge:
    index: int  # among the run's ledges, if its corner was seen
    ledge: Ledge
    x: float
    y: float

    @property
    def heading(self) -> int:
        return self.ledge.heading

    def beyond(self, x: float) -> float:
        return self.heading * (x - self.x)


def unseen_edge(heading: int, x: float, y: float) -> Edge:
    """A place to measure from, at a ledge whose corner was not seen. It looks like no other."""
    return Edge(_UNSEEN, Ledge(heading, ()), x, y)


def edge_near(recording: Recording, frame: int, heading: int = 0) -> Edge | None:
    motion, observation = recording.motion, recording.observation
    first, last = frame - TUNING.before_seconds * recording.fps, frame + TUNING.after_seconds * recording.fps
    near = [
        sighting
        for sighting in observation.sightings
        if first <= sighting.frame <= last
        and heading in (0, observation.ledges[sighting.ledge].heading)
        # The corner of a step above is a ledge too, but not this one.
        and abs(sighting.y + motion.height[frame - 1] - motion.size / 2) < TUNING.other_level * motion.size
        and not motion.cut[min(sighting.frame, frame) + 1 : max(sighting.frame, frame) + 1].any()
    ]
    if not near:
        return None
    near.sort(key=lambda sighting: abs(sighting.frame - frame))
    index = min(sighting.ledge for sighting in near[: TUNING.nearest_sightings])
    places = [(sighting.x, sighting.y) for sighting in near if sighting.ledge == index][
        : TUNING.nearest_sightings
    ]
    x, y = np.median(places, axis=0).tolist()
    return Edge(index, observation.ledges[index], x, y)


def look_alike(one: Ledge, other: Ledge) -> bool:
    if not (one.look and other.look):
        return False
    first, second = (np.array(ledge.look, float) - np.mean(ledge.look) for ledge in (one, other))
    likeness = first @ second / max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-6)
    return one.heading == other.heading and bool(likeness > TUNING.same_look)
