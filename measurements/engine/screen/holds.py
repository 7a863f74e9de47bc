"""When each game frame really appears. A 144 Hz monitor holds 60 a second for two refreshes or three."""

from array import array
from collections import deque

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.tuning import TUNING

_BINS = 16  # to a period
_LEAST_CHANGES, _MOST_CHANGES = 12, 600
_QUANTILE, _TO_JITTER = 0.6, 0.84  # of the differences from one frame to the next, were they normal


class HoldTimer:
    def __init__(self, period: float) -> None:
        self._period = period
        self._blocks: deque[tuple[Array, Array]] = deque()
        self._differences: deque[tuple[float, float]] = deque(maxlen=_MOST_CHANGES)  # weight, seconds
        self.jitter = 0.0  # how far changes stray from the beat, in seconds (RMS)
        # For each tick: how much later the picture changed, and how far that is to be believed, from 0 to 1.
        self.lateness, self.weights = array("f"), array("f")
        self.ticks = array("d")

    @property
    def is_uneven(self) -> bool:
        return self.jitter > TUNING.uneven_seconds

    def add(self, times: Array, activity: Array) -> None:
        self._blocks.append((times, activity))

    def time(self, ticks: list[float], cell_delays: Array) -> None:
        """Ticks come in order, once the activity about them is in."""
        period = self._period
        while len(self._blocks) > 1 and self._blocks[0][0][-1] < ticks[0] - 2 * period:
            self._blocks.popleft()
        near = [block for block in self._blocks if block[0][0] < ticks[-1] + 2 * period] or [self._blocks[0]]
        times, activity = (np.concatenate(part) for part in zip(*near, strict=True))
        moments = (times[:, None] - cell_delays - ticks[0]) * (_BINS / period) + 2 * _BINS
        size = round((ticks[-1] - ticks[0]) / period + 5) * _BINS
        bins = np.clip(np.round(moments), 0, size - 1).astype(int)
        onsets = np.convolve(np.bincount(bins.ravel(), activity.ravel(), size), np.hanning(7), "same")
        offsets = np.arange(-_BINS // 2 + 1, _BINS // 2)
        for tick in ticks:
            around = onsets[round((tick - ticks[0]) * _BINS / period) + 2 * _BINS + offsets]
            # Squaring favours the change itself over the slow tail of the one before.
            peaked = (around - around.min()) ** 2
            late = float(peaked @ offsets / (peaked.sum() + 1e-9)) * period / _BINS
            weight = float(np.ptp(around) / (np.ptp(around) + 2 * TUNING.least_activity))
            if around.min() > TUNING.most_trough * around.max():
                weight = 0.0
            if self.weights and (weaker := min(weight, self.weights[-1])) > 0.7:
                self._differences.append((weaker, abs(late - self.lateness[-1])))
            self.ticks.append(tick)
            self.lateness.append(late)
            self.weights.append(weight)
        if len(self._differences) >= _LEAST_CHANGES:
            # While the game is still, an encoder catches up with drifting light at any moment.
            count = max(round(TUNING.busy_share * len(self._differences)), _LEAST_CHANGES)
            busiest = sorted(seconds for _, seconds in sorted(self._differences)[-count:])
            self.jitter = _TO_JITTER * busiest[int(_QUANTILE * count)]
