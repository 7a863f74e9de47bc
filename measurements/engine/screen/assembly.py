"""From a stream of shots to one picture for each game frame."""

import bisect
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.activity import cell_means, measure_activity
from measurements.engine.screen.cadence import Cadence
from measurements.engine.screen.clock import BLOCK_FRAMES, Clock
from measurements.engine.screen.exposure import Exposure
from measurements.engine.screen.flicker import Flicker
from measurements.engine.screen.geometry import CELLS, Screen
from measurements.engine.screen.holds import HoldTimer
from measurements.engine.screen.pictures import Picture
from measurements.engine.screen.shots import Shot
from measurements.engine.screen.tuning import TUNING
from measurements.engine.screen.weights import choose_brightest, choose_flashes, choose_lit, choose_steady

# A picture is assembled once about this many later shots are in, so that motion can time its own start.
_LOOKAHEAD_SHOTS = 224


class Assembler:
    def __init__(self, screen: Screen, marked: Sequence[Shot], game_fps: float, capture_fps: float) -> None:
        """`marked` are the shots about the marked frame."""
        self._screen, self._interval = screen, 1 / capture_fps
        self.clock = Clock(screen, game_fps, capture_fps)
        self.holds = HoldTimer(self.clock.period)
        self.flicker = Flicker(screen, marked, game_fps, capture_fps)
        self.cadence = Cadence(game_fps, capture_fps, flickers=self.flicker.is_seen)
        self.exposure = Exposure([shot.room for shot in marked])
        # Four or five shots a game frame are enough, however fast the camera, unless some are dark.
        self._keep_every = 1 if self.flicker.is_seen else max(int(capture_fps * self.clock.period / 3.9), 1)
        self._shots: deque[Shot] = deque()
        self._waiting: list[float] = []
        self._made = 0

    def looks_padded(self) -> bool:
        return not self.flicker.is_in_every_frame and self.cadence.looks_padded()

    def marked_picture(self, shots: Sequence[Shot], index: int) -> Picture:
        """The very frame that the contributor marked, filled in from its neighbours where it is dark."""
        at = next(at for at, shot in enumerate(shots) if shot.index == index)
        if not self.flicker.is_seen:
            whole = np.ones((1, CELLS, CELLS), np.float32)
            return Picture(self._screen, shots[at].time, [shots[at]], whole, whole[0] > 0)
        measure_activity(self.flicker, [], shots, [])
        near = shots[max(at - self.flicker.reach // 2, 0) :][: self.flicker.reach]
        weights, clean = choose_brightest(np.array([shot.gains for shot in near]))
        return Picture(self._screen, shots[at].time, near, weights, clean, flicker=self.flicker)

    def pictures(self, shots: Iterable[Shot]) -> Iterator[Picture]:
        period = self.clock.period
        lookahead = max(_LOOKAHEAD_SHOTS * self._keep_every * self._interval, 2 * BLOCK_FRAMES * period)
        before: list[Shot] = []
        block: list[Shot] = []
        # Each block waits for the next, which shows how bright its last frames would be without flicker.
        for _, members in groupby(shots, key=lambda shot: int(shot.time / (BLOCK_FRAMES * period) + 1e-6)):
            after = list(members)
            if block:
                self._take(before, block, after)
                yield from self._pictures_until(block[-1].time - lookahead)
            before, block = block, after
        if block:
            self._take(before, block, [])
            yield from self._pictures_until(block[-1].time)

    def _take(self, before: list[Shot], block: list[Shot], after: list[Shot]) -> None:
        activity = measure_activity(self.flicker, before, block, after)
        times = np.array([shot.time for shot in block])
        # A change seen across a gap cannot be timed, and nor can one seen while the camera is lost.
        activity[np.diff(times, prepend=before[-1].time if before else -np.inf) > 1.5 * self._interval] = 0
        if any(shot.placement.is_found for shot in block):
            activity[[not shot.placement.is_found for shot in block]] = 0
        for stage in (self.clock, self.cadence, self.holds):
            stage.add(times - self._interval / 2, activity)
        # Every third frame meets each phase of a flicker, and costs a third as much.
        light = np.stack([shot.thumbnail for shot in block[::3]]).mean(0, np.float32, keepdims=True)
        self.exposure.compare([shot.room for shot in block], cell_means(light)[0])
        self._shots.extend(shot for shot in block if shot.index % self._keep_every == 0)

    def _pictures_until(self, end: float) -> Iterator[Picture]:
        if not (ticks := self.clock.ticks_until(end)) or not self._shots:
            return
        delays = self.clock.cell_delays
        self.holds.time(ticks, delays)
        # A picture needs the tick after its own, so the last one waits.
        ticks = [*self._waiting, *ticks]
        self._waiting = ticks[-1:]
        shots = list(self._shots)
        times = [shot.time for shot in shots]
        for tick, following in pairwise(ticks):
            yield self._picture(shots, times, tick, following, delays.reshape(CELLS, CELLS))
            self._made += 1
        while len(self._shots) > 1 and self._shots[1].time < ticks[-1] - 3 * self.clock.period:
            self._shots.popleft()

    def _picture(
        self, shots: list[Shot], times: list[float], tick: float, following: float, delays: Array
    ) -> Picture:
        period, holds = self.clock.period, self.holds
        start, end = tick, following
        if holds.is_uneven and not self.flicker.is_seen:
            start += holds.lateness[self._made] * holds.weights[self._made]
            # A change too faint to time may have come early.
            weight = holds.weights[self._made + 1]
            end += holds.lateness[self._made + 1] * weight - holds.jitter * (1 - weight)
        first = max(bisect.bisect(times, start + delays.min() - period / 3) - 1, 0)
        near = shots[first : max(bisect.bisect(times, end + delays.max()), first + 1)]
        ages = np.array([shot.time for shot in near])[:, None, None] - start - delays
        if self.flicker.is_seen:
            choose = choose_flashes if self.flicker.kind == "crt" else choose_lit
            weights, clean = choose(ages, np.array([shot.gains for shot in near]), end - start, period)
        else:
            weights, clean = choose_steady(ages, end - start, period)
        count = max(round(TUNING.exposure_seconds / (self._interval * self._keep_every)), 1)
        first = max(min(bisect.bisect(times, end) - count // 2 - 1, len(shots) - count), 0)
        correction = self.exposure.correction([shot.room for shot in shots[first : first + count]])
        return Picture(self._screen, tick, near, weights, clean, correction, self.flicker)
