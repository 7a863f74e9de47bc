"""A run at a ledge: how fast it was, and where the character was in each frame."""

import math
from dataclasses import dataclass, replace

import numpy as np

from measurements.engine.arrays import median_line
from measurements.engine.results import Bounds
from measurements.engine.trials.ledges import Edge, edge_near
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.tuning import TUNING


@dataclass(frozen=True)
class Approach:
    """A straight line through the running character's positions, which evens out its stride."""

    frame: int  # where the run ends, in a fall or a jump
    x: float  # at that frame
    pace: float  # pixels a frame, to the right
    scatter: float  # of the positions about the line
    edge: Edge | None
    is_steady: bool = True
    pace_doubt: float = 0.0  # its standard deviation

    def beyond(self, frame: float) -> float:
        """How far past the ledge's drawn corner."""
        assert self.edge is not None
        return self.edge.beyond(self.x + self.pace * (frame - self.frame))

    def first_past(self, boundary: tuple[float, float]) -> Bounds:
        earliest, latest = (
            self.frame + math.floor((place - self.beyond(self.frame)) / abs(self.pace)) + 1
            for place in boundary
        )
        return earliest, latest


def approach_to(recording: Recording, frame: int) -> Approach | None:
    """None where the character was not running up to `frame`."""
    span = max(round(TUNING.run_seconds * recording.fps), 2 * TUNING.least_run_frames)
    whole = _fit(recording, frame, span)
    if whole is None or whole.scatter < TUNING.straight_px:
        return whole
    # It was still gathering speed, or the view slipped before the ledge gave it something to hold on to.
    last = _fit(recording, frame, span // 2)
    return replace(last if last and last.scatter < whole.scatter else whole, is_steady=False)


def _fit(recording: Recording, frame: int, span: int) -> Approach | None:
    motion = recording.motion
    frames = np.arange(max(frame - span, 0), frame)
    frames = frames[np.flatnonzero(motion.cut[frames]).max(initial=0) :]
    frames = frames[motion.seen[frames]]
    if len(frames) < TUNING.least_run_frames:
        return None
    places = motion.x[frames]
    pace, _ = median_line(frames, places)
    if abs(pace) < motion.still:
        return None
    misfit = places - pace * frames
    near = np.abs(misfit - np.median(misfit)) <= max(
        TUNING.stray_px, np.median(np.abs(misfit - np.median(misfit)))
    )
    if near.sum() < TUNING.least_run_frames:
        near[:] = True
    pace, x = np.polyfit(frames[near] - frame, places[near], 1).tolist()
    scatter = float(np.std(places[near] - pace * frames[near]))
    doubt = max(scatter, TUNING.place_doubt_px) / float(np.std(frames[near]) * np.sqrt(near.sum()))
    edge = edge_near(recording, frame, 1 if pace > 0 else -1)
    return Approach(frame, x, pace, scatter, edge, pace_doubt=doubt)
