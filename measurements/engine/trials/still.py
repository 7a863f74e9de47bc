"""Where to draw the boundary, beside the art's edge, on a frame of the walk-off."""

import numpy as np

from measurements.engine.overlay import in_picture
from measurements.engine.results import LedgeStill
from measurements.engine.trials.tuning import TUNING
from measurements.engine.trials.walkoff import WalkOff, crept


def ledge_still(walk: WalkOff) -> LedgeStill:
    motion, observation = walk.recording.motion, walk.recording.observation
    frame = walk.left[0] - 1
    creep = crept(walk, walk.left[0])[1]
    heading = walk.edge.heading if walk.edge else np.sign(motion.x[walk.shows] - motion.x[max(frame - 30, 0)])
    top, bottom = -motion.height[frame] - 0.7 * motion.size, -motion.height[frame] + 1.2 * motion.size

    def on_picture(x: float, y: float) -> tuple[float, float]:
        u, v = in_picture(observation, np.array([frame]), np.array([[(x, y)]]))[0, 0]
        return round(float(u), 1), round(float(v), 1)

    x = float(motion.x[frame] + heading * creep / 2)
    return LedgeStill(
        frame=observation.track.shown[frame],
        boundary=(on_picture(x, top), on_picture(x, bottom)),
        art_edge=(on_picture(walk.edge.x, top), on_picture(walk.edge.x, bottom))
        if walk.edge and walk.edge.ledge.look
        else None,
        doubt_px=round(
            abs(on_picture(x + creep / 2 + TUNING.place_doubt_px, top)[0] - on_picture(x, top)[0]), 1
        ),
    )
