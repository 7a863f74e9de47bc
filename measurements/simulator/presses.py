"""When the button's contact closes and opens, and how a large button moves to make it so."""

import random
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from measurements.simulator.bot import PlannedPress
from measurements.simulator.options import Camera, Rules

# Depth is 0 with the thumb resting on the button, and 1 at the bottom of the button's travel.
HOVER = -0.6
TOUCH = 0.5
APPROACH_S = 0.03
TOUCH_S = 0.1


class Presses:
    def __init__(self, presses: Sequence[PlannedPress], period: float, rules: Rules, camera: Camera) -> None:
        rng = random.Random(f"thumb {camera.seed}")
        self.contacts: list[tuple[float, float]] = []
        for press in presses:
            lag = rng.uniform(0, rules.input_jitter_ms / 1000)
            closes = (press.frame - press.phase) * period - lag
            if self.contacts:
                closes = max(closes, self.contacts[-1][1] + period / 2)
            self.contacts.append((closes, (press.release - rng.uniform(0.2, 0.8)) * period - lag))

        self.touches: list[float] = []
        path = [(-1.0, HOVER)]
        for (_, opened), (closes, opens) in pairwise([(0.0, 0.0), *self.contacts]):
            gap = closes - opened
            travel = min(camera.travel_ms / 1000 * rng.uniform(0.85, 1.15), gap * 0.45)
            path += [(opened + travel, 0.0)] if opened else []
            spare = gap - 2 * (travel + APPROACH_S)
            if spare > 0:
                path.append((opened + travel + APPROACH_S, HOVER))
                if len(self.touches) < camera.touches and spare > TOUCH_S:
                    middle = opened + gap / 2
                    self.touches.append(middle)
                    shape = ((-0.5, HOVER), (-0.15, TOUCH), (0.15, TOUCH), (0.5, HOVER))
                    path += [(middle + share * TOUCH_S, depth) for share, depth in shape]
                path.append((closes - travel - APPROACH_S, HOVER))
            # The button resists at first, then gives way.
            path += [(closes - travel, 0.0), (closes - travel / 2, 0.35), (closes, 1.0), (opens, 1.0)]
        if self.contacts:
            freed = self.contacts[-1][1] + camera.travel_ms / 1000
            path += [(freed, 0.0), (freed + APPROACH_S, HOVER)]
        self._times, self._depths = np.array(path).T
        self._closes, self._opens = np.array(self.contacts).reshape(-1, 2).T

    def depth(self, time: float) -> float:
        return float(np.interp(time, self._times, self._depths))

    def closed_share(self, time: float, exposure: float) -> float:
        """For how much of an exposure centred on `time` the contact is closed."""
        start, end = time - exposure / 2, time + exposure / 2
        return float((np.clip(self._opens, start, end) - np.clip(self._closes, start, end)).sum() / exposure)
