"""The game's frame clock, recovered from the beat at which the picture changes.

Each band's activity is reduced to one complex number a block: its strength and phase at the nominal
rate. Lined up for scan-out and drift, the blocks near a moment give the phase at that moment.
"""

import math

import numpy as np

from measurements.engine.arrays import Array

BLOCK_FRAMES = 8  # game frames
# A picture is assembled once this many later blocks are in, so that motion can time its own start.
LOOKAHEAD_BLOCKS = 8
# Evidence fades over about two seconds, which follows a wandering clock and still averages out noise.
FADE_BLOCKS = 14
REACH_BLOCKS = 4 * FADE_BLOCKS
# Real rates lie within 1.5 % of the nominal one: 59.73, 59.94, 60.1.
RATE_ERRORS = np.linspace(-0.015, 0.015, 61)
# Scan-out, in periods from the top row to the bottom. A rolling shutter takes some off, or adds some.
SCANS = np.linspace(-0.3, 1.25, 32)
# Where motion keeps to a few rows the scan cannot be measured, and a usual 60 Hz screen's is taken.
USUAL_SCAN_SECONDS = 0.0128
SCAN_PRIOR = 0.04
RATE_PRIOR = 0.01


class Clock:
    def __init__(self, game_fps: float, band_depths: Array) -> None:
        self.period = 1 / game_fps
        self.block_seconds = BLOCK_FRAMES * self.period
        self._by_scan = np.exp(2j * np.pi * np.outer(band_depths - 0.5, SCANS)).astype(np.complex64)
        self._beats: list[Array] = []
        self._recent = np.zeros((len(SCANS), len(RATE_ERRORS)), complex)
        self._evidence = np.zeros(self._recent.shape)
        usual = min(USUAL_SCAN_SECONDS / self.period, 0.8)
        self._prior = np.outer(
            1 - SCAN_PRIOR * (SCANS - usual) ** 2, 1 - RATE_PRIOR * (RATE_ERRORS / 0.015) ** 2
        )
        self._scan_index = int(np.abs(SCANS - usual).argmin())
        self._rate_error = 0.0
        self.activity: list[float] = []

    @property
    def scan_seconds(self) -> float:
        return float(SCANS[self._scan_index]) * self.period

    def add_block(self, times: Array, activity: Array) -> None:
        """`times` are the middles of the intervals over which `activity` (frames x bands) was measured."""
        total = float(activity.sum())
        beat = np.exp(-2j * np.pi * times / self.period) @ activity
        # The root keeps one burst of scrolling from outvoting every quieter block.
        lined_up = (beat / math.sqrt(total + 1)).astype(np.complex64) @ self._by_scan
        self._beats.append(lined_up)
        self.activity.append(total)
        turn = np.exp(2j * np.pi * RATE_ERRORS * BLOCK_FRAMES - 1 / FADE_BLOCKS)
        self._recent = self._recent * turn + lined_up[:, None]
        self._evidence += np.abs(self._recent) ** 2
        if self._evidence.any():
            scan, rate = np.unravel_index((self._evidence * self._prior).argmax(), self._evidence.shape)
            self._scan_index, self._rate_error = int(scan), float(RATE_ERRORS[rate])

    def tick_near(self, time: float) -> float:
        """The nearest moment at which the screen's middle row is half changed."""
        blocks = time / self.block_seconds - 0.5
        turns = time / self.period + np.angle(self._beat_at(blocks)) / (2 * np.pi)
        return float(time - (turns - round(turns)) * self.period)

    def coherence(self) -> Array:
        """For each block, the share of its activity that keeps to the beat."""
        agreeing = [
            (beat[self._scan_index] * np.exp(-1j * np.angle(self._beat_at(block)))).real
            for block, beat in enumerate(self._beats)
        ]
        return np.asarray(np.array(agreeing) / np.sqrt(np.array(self.activity) + 1))

    def _beat_at(self, block: float) -> complex:
        first = max(min(int(block), len(self._beats) - 1) - REACH_BLOCKS, 0)
        beats = np.array(self._beats[first : max(int(block), 0) + REACH_BLOCKS])[:, self._scan_index]
        ahead = np.arange(first, first + len(beats)) - block
        turn = -2j * np.pi * self._rate_error * BLOCK_FRAMES * ahead
        return complex(beats @ np.exp(turn - np.abs(ahead) / FADE_BLOCKS))
