"""The game's frame clock, recovered from the beat at which the picture changes.

The activity of each nominal period is reduced to one complex number for each possible scan: its strength
and its phase. The scan and the rate are those under which these numbers line up best.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.phase import LEAP_COST, follow_phase, wrapped
from measurements.engine.screen.scan import Scan, possible_scans
from measurements.engine.screen.tuning import TUNING

BLOCK_FRAMES = 8  # game frames
_RATE_ERRORS = np.linspace(-TUNING.most_rate_error, TUNING.most_rate_error, 81)
# Through silence the phase runs on at a rate that is known to about this many turns a frame.
_RATE_DOUBT = 0.0008
_BESIDE = 16  # game frames on each side of a leap, which measure it


@dataclass(frozen=True)
class Slip:
    """The beat leaps somewhere between two times: the file lost frames there, or has a false gap."""

    start: float
    end: float
    turns: float


@dataclass(frozen=True)
class Beat:
    """The clock once the whole capture is known. The arrays have an entry for each nominal period."""

    nominal_period: float
    period: float
    scan: Scan
    is_scan_measured: bool
    turns: Array  # game frames since the start, counted on without a break
    activity: Array
    on_beat: Array  # the part of the activity that keeps to the beat
    slips: tuple[Slip, ...]

    def nearest_ticks(self, times: Array) -> Array:
        """The moments at which the screen's middle is half changed."""
        turns = np.interp(
            times / self.nominal_period, np.arange(len(self.turns)), self.turns - np.arange(len(self.turns))
        )
        return np.asarray(times - wrapped(times / self.nominal_period + turns) * self.period)


class Clock:
    def __init__(self, screen: Screen, game_fps: float, capture_fps: float) -> None:
        self.period = 1 / game_fps
        self._scans = possible_scans(self.period, capture_fps)
        self._delays = np.array([scan.cell_delays(screen) for scan in self._scans])
        self._line_up = np.exp(2j * np.pi * self._delays.T / self.period).astype(np.complex64)
        self._prior = np.outer(
            [scan.likelihood for scan in self._scans], 1 - 0.03 * (_RATE_ERRORS / TUNING.most_rate_error) ** 2
        )
        self._beats = np.zeros((0, len(self._scans)), np.complex64)
        self._activity = np.zeros(0)
        self._complete = 0
        self._recent = np.zeros(self._prior.shape, complex)
        self._evidence = np.zeros(self._prior.shape)
        self._scan_index, self._rate_error = int(self._prior.max(1).argmax()), 0.0
        self._last_tick: float | None = None

    @property
    def cell_delays(self) -> Array:
        return np.asarray(self._delays[self._scan_index])

    def add(self, times: Array, activity: Array) -> None:
        """`times` are the middles of the intervals over which `activity` (frames x cells) was measured."""
        periods = times / self.period
        first, stop = max(int(periods[0]), 0), int(periods[-1]) + 2
        if stop > len(self._activity):
            self._beats = np.pad(self._beats, ((0, stop), (0, 0)))
            self._activity = np.pad(self._activity, (0, stop))
        # A Hann window two periods wide takes the beat and leaves out activity that is steady.
        window = np.cos(np.pi / 2 * np.clip(periods - np.arange(first, stop)[:, None], -1, 1)) ** 2
        waves = (window * np.exp(-2j * np.pi * periods)).astype(np.complex64)
        self._beats[first:stop] += waves @ activity @ self._line_up
        self._activity[first:stop] += window @ activity.sum(1)
        self._weigh(stop - 2)

    def ticks_until(self, end: float) -> list[float]:
        """The ticks that follow those already given. Activity from well after `end` should be in."""
        last = self._last_tick
        first = 0 if last is None else max(int(last / self.period), 0)
        slots = np.arange(first, self._complete + 1)
        if not len(slots):
            return []
        drift = self._rate_error * (slots - first)
        # Until something has moved, the ticks so far are a guess, and nothing is lost by leaving them.
        start = None
        if last is not None and self._activity[:first].sum() > 4 * TUNING.least_activity:
            start = -last / self.period
        phases = follow_phase(self._believed(slots) * np.exp(-2j * np.pi * drift), start) + drift
        # A leap of half a period is one refresh more on a fast display, and otherwise lost frames.
        most_late = 0.6 if self._scans[self._scan_index].is_fast else 0.4
        ticks = []
        while (expected := 0 if last is None else last + self.period) < end:
            at = expected / self.period
            phase = phases[min(max(round(at) - first, 0), len(phases) - 1)]
            last = expected - ((at + phase + most_late) % 1 - most_late) * self.period
            ticks.append(last)
        self._last_tick = last
        return ticks

    def finish(self) -> Beat:
        slots = np.arange(self._complete + 1)
        believed = self._believed(slots)
        rate, slips = self._rate_and_slips(believed)
        level = believed * np.exp(-2j * np.pi * rate * slots)
        edges = [0, *(at for at, _ in slips), len(slots)]
        smooth = np.concatenate([_faded(level[start:stop]) for start, stop in pairwise(edges)])
        phases = np.unwrap(np.angle(smooth)) / (2 * np.pi) + rate * slots
        by_scan = (self._evidence * self._prior).max(1)
        seconds = np.array([abs(self._delays[self._scan_index] - other).max() for other in self._delays])
        return Beat(
            nominal_period=self.period,
            period=self.period / (1 + rate),
            scan=self._scans[self._scan_index],
            is_scan_measured=bool(by_scan[seconds > 0.003].max(initial=0) < 0.97 * by_scan.max()),
            turns=slots + phases,
            activity=self._activity[slots],
            on_beat=(self._beats[slots, self._scan_index] * np.exp(-2j * np.pi * phases)).real,
            slips=tuple(slip for _, slip in slips),
        )

    def _believed(self, slots: Array) -> Array:
        """Each beat, at a size that one burst of scrolling cannot push past 1."""
        return np.asarray(
            self._beats[slots, self._scan_index] / (self._activity[slots] + 2 * TUNING.least_activity)
        )

    def _weigh(self, complete: int) -> None:
        slots = np.arange(self._complete, complete)
        if not len(slots):
            return
        self._complete = complete
        beats = self._beats[slots] / np.sqrt(self._activity[slots, None] + TUNING.least_activity)
        turned = beats.T @ np.exp(-2j * np.pi * np.outer(slots, _RATE_ERRORS))
        self._recent = self._recent * np.exp(-len(slots) / TUNING.fade_frames) + turned
        self._evidence += np.abs(self._recent) ** 2
        if self._evidence.any():
            scan, rate = np.unravel_index((self._evidence * self._prior).argmax(), self._evidence.shape)
            self._scan_index, self._rate_error = int(scan), float(_RATE_ERRORS[rate])

    def _rate_and_slips(self, believed: Array) -> tuple[float, list[tuple[int, Slip]]]:
        leaps = [at for at, _ in self._slips(believed, self._rate_error)]
        is_second_try = not leaps
        if is_second_try:
            # In a short capture a wrong rate can take up a leap, so the nominal one is tried too.
            leaps = [at for at, _ in self._slips(believed, 0)]
        if not leaps:
            return self._rate_error, []
        # Leaps that all go one way pass for another rate, so the rate is measured again between them.
        rate, strength = _rate_between(believed, leaps)
        if is_second_try and strength - _rate_between(believed, [])[1] <= len(leaps) * LEAP_COST:
            return self._rate_error, []
        return rate, self._slips(believed, rate)

    def _slips(self, believed: Array, rate: float) -> list[tuple[int, Slip]]:
        level = believed * np.exp(-2j * np.pi * rate * np.arange(len(believed)))
        phases = follow_phase(level)
        leaps = wrapped(np.diff(phases))
        found = []
        for at in (1 + np.flatnonzero(np.abs(leaps) >= TUNING.least_slip / 2)).tolist():
            # It lies anywhere between the last clear sign of the old phase and the first of the new.
            old, new = ((level * np.exp(-2j * np.pi * phases[n])).real for n in (at - 1, at))
            clear = 0.5 * TUNING.slip_frames / 8
            start = at - 1 - int(np.argmax(np.append(np.cumsum((old - new)[at - 1 :: -1]), 1) > clear))
            end = at + int(np.argmax(np.append(np.cumsum((new - old)[at:]), 1) > clear))
            # A rate that has split the difference makes the leap look smaller, but not from close by.
            before, after = level[max(start - _BESIDE, 0) : start + 1].sum(), level[end : end + _BESIDE].sum()
            turns = float(np.angle(after * before.conj())) / (2 * np.pi)
            if abs(turns) >= TUNING.least_slip + _RATE_DOUBT * (end - start):
                found.append((at, Slip(start * self.period, end * self.period, turns)))
        return found


def _faded(beats: Array) -> Array:
    """The sum of the beats about each one, with the further ones counting less."""
    reach = 4 * TUNING.fade_frames
    fading = np.exp(-np.abs(np.arange(-reach, reach + 1)) / TUNING.fade_frames)
    sums = np.convolve(beats, fading)[reach : reach + len(beats)]
    return np.asarray(sums + 1e-9 * beats.sum())


def _rate_between(beats: Array, leaps: list[int]) -> tuple[float, float]:
    """The rate error under which the beats between leaps line up best, and their strength then."""
    edges = sorted({*leaps, *range(0, len(beats), 4 * TUNING.fade_frames), len(beats)})
    strength = sum(
        np.abs(beats[start:stop] @ np.exp(-2j * np.pi * np.outer(np.arange(stop - start), _RATE_ERRORS)))
        for start, stop in pairwise(edges)
    )
    return float(_RATE_ERRORS[np.argmax(strength)]), float(np.max(strength))
