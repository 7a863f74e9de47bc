"""How brightly each part of a flickering screen is lit in each capture frame.

A rolling shutter turns a CRT's sweep, black frames and a pulsed backlight alike into straight stripes. So
the gain is measured along the stripes, where one moving character counts for little.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import DisplayKind
from measurements.engine.screen.geometry import CELLS, THUMBNAIL, Screen
from measurements.engine.screen.scan import possible_scans
from measurements.engine.screen.shots import Shot
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.regions import BLACK

# Gains are kept on this grid: columns and rows.
GRID = (THUMBNAIL[0] // 4, THUMBNAIL[1] // 2)
_SLOWEST_REFRESH = 48  # a slower game is shown for several refreshes


class Flicker:
    """Made from the shots about the marked frame."""

    def __init__(self, screen: Screen, shots: Sequence[Shot], game_fps: float, capture_fps: float) -> None:
        refresh = game_fps * math.ceil(_SLOWEST_REFRESH / game_fps)
        self.reach = max(round(capture_fps / refresh), 2)
        thumbnails = np.stack([shot.thumbnail for shot in shots])
        small = _small(thumbnails) - BLACK[0]
        swings = np.abs(np.diff(_coarse(small), axis=0)) / _coarse(_lit(small)[None])
        self.is_seen = len(small) > 2 and float(np.median(swings)) > TUNING.flicker_depth
        # A padded file repeats its stripes along with everything else.
        self.is_in_every_frame = self.is_seen and bool(
            np.quantile(swings.mean((1, 2)), 0.2) > TUNING.flicker_depth
        )
        # With the light off, what is left is the room reflected in the glass.
        self.floor = max(float(np.quantile(small.min(0), 0.05)), 0.0) * self.is_seen
        self.kind: DisplayKind = "steady"
        self.glare: Array | None = None  # over the thumbnail: light (grey levels squared) above the floor
        if not self.is_seen:
            return
        self.kind = "pwm"
        times = np.array([shot.time for shot in shots])
        if _sweeps(screen, times, self._fit_stripes(small), refresh, capture_fps):
            # A sweep leaves each part wholly dark in some frame, which shows any glare on it.
            darkest = cv2.blur(thumbnails.min(0).astype(np.float32) - BLACK[0], (3, 3))
            if np.quantile(darkest, 0.95) > self.floor + TUNING.least_glare_levels:
                self.glare = np.maximum(darkest**2 - self.floor**2, 0)
                self._fit_stripes(_small(without_glare(thumbnails, self.glare)) - BLACK[0])
            self.kind = "crt" if 1 / self._peak**2 < TUNING.phosphor_duty else "black_frames"

    def _fit_stripes(self, small: Array) -> Array:
        """Learn the stripes' direction and peak. Gives the gains, weighted by how well each is seen."""
        lit = _lit(small)
        self._stripe = _stripe_kernel(small / lit, lit)
        usual = np.maximum(lit - self.floor, 1)
        relative = self._regress(small - self.floor, np.broadcast_to(usual, small.shape))
        weights = self._along(usual**2)
        self._peak = float(np.average(np.quantile(relative, 0.95, axis=0), weights=weights))
        troughs = relative.min(0)[weights >= np.median(weights)]
        self._depth = 1 - float(np.quantile(troughs, 0.1)) / self._peak
        return np.asarray(relative * np.sqrt(weights))

    @property
    def steady_reach(self) -> int:
        """A sweep keeps to the refresh. A backlight can beat slowly against the camera."""
        return 3 * self.reach if self.kind == "pwm" else self.reach

    def steady(self, thumbnails: Array) -> Array:
        """The thumbnails' light, averaged over the frames about each, as grey levels from black."""
        light = (thumbnails.astype(np.float32) - BLACK[0]) ** 2
        triangle = np.bartlett(2 * self.steady_reach + 1).astype(np.float32)[:, None]
        flat = light.reshape(len(light), -1)
        mean = cv2.filter2D(flat, -1, triangle / triangle.sum(), borderType=cv2.BORDER_REFLECT_101)
        return np.asarray(np.sqrt(np.maximum(mean, 0))).reshape(light.shape)

    def gains(self, thumbnails: Array, steady: Array) -> Array:
        """Frames x rows x columns of GRID. A fully lit part has about 1."""
        seen = _small(thumbnails) - BLACK[0] - self.floor
        gains = self._regress(seen, np.maximum(_small(steady) - self.floor, 1)) / self._peak
        # Ground that scrolls up or down looks like stripes too, but far deeper ones than a faint flicker's.
        most = TUNING.deepest_flicker * self._depth
        return np.asarray(np.clip(gains, 1 - most, 1 + most))

    def _regress(self, seen: Array, steady: Array) -> Array:
        # Least squares lets the bright pixels speak, which reflections disturb least.
        slopes = [
            self._along(now * usual) / self._along(usual**2) for now, usual in zip(seen, steady, strict=True)
        ]
        return np.maximum(np.array(slopes), 0.01)

    def _along(self, values: Array) -> Array:
        return cv2.filter2D(values, -1, self._stripe, borderType=cv2.BORDER_CONSTANT) + 1e-3


def without_glare(luma: Array, glare: Array | None) -> Array:
    """Glare adds light, and a grey level is about the root of the light."""
    if glare is None:
        return luma
    light = (luma.astype(np.float32) - BLACK[0]) ** 2
    return np.asarray(np.sqrt(np.maximum(light - glare, 0)) + BLACK[0])


def _sweeps(screen: Screen, times: Array, gains: Array, refresh: float, capture_fps: float) -> bool:
    """Whether a dark band crosses the screen once a refresh. A backlight goes out everywhere at once."""
    cells = np.array(
        [cv2.resize(gain, (CELLS, CELLS), interpolation=cv2.INTER_AREA).ravel() for gain in gains]
    )
    cells -= cells.mean(0)
    beats = np.exp(-2j * np.pi * refresh * times) @ cells / cells.size
    scans = possible_scans(1 / refresh, capture_fps)
    powers = [2 * abs(beats @ np.exp(2j * np.pi * refresh * scan.cell_delays(screen))) ** 2 for scan in scans]
    best = scans[int(np.argmax(powers))]
    is_slow = abs(best.seconds) * refresh > (TUNING.least_sweep if best.axis else TUNING.least_sideways_sweep)
    return bool(is_slow and max(powers) > np.mean(cells**2) / 3)


def _lit(pictures: Array) -> Array:
    return np.asarray(np.maximum(np.sqrt((pictures**2).mean(0)), 1))


def _coarse(pictures: Array) -> Array:
    return np.array([cv2.resize(picture, (4, 8), interpolation=cv2.INTER_AREA) for picture in pictures])


def _small(pictures: Array) -> Array:
    stacked = pictures.reshape(-1, pictures.shape[2]).astype(np.float32)
    small = cv2.resize(stacked, (GRID[0], GRID[1] * len(pictures)), interpolation=cv2.INTER_AREA)
    return small.reshape(len(pictures), GRID[1], GRID[0])


def _stripe_kernel(relative: Array, lit: Array) -> Array:
    """A line along the stripes, which lie the way in which the frames' relative brightness changes least."""
    columns, rows = np.meshgrid(np.linspace(-1, 1, GRID[0]), np.linspace(-1, 1, GRID[1]))
    weights = (lit**2).ravel()
    values = relative.reshape(len(relative), -1) * weights

    def explained(angle: float) -> float:
        across = (columns * math.sin(angle) + rows * math.cos(angle)).ravel()
        stripes = np.round((across - across.min()) / np.ptp(across) * (GRID[1] - 1)).astype(int)
        members = np.eye(GRID[1], dtype=np.float32)[stripes]
        return float(((values @ members) ** 2 / (weights @ members + 1e-6)).sum())

    angle = max(np.radians(np.arange(-90, 90, 5)), key=explained)
    angle = max(angle + np.radians(np.arange(-4, 5)), key=explained)
    x, y = np.meshgrid(
        np.arange(-GRID[0] // 2, GRID[0] // 2 + 1) * 2 / GRID[0],
        np.arange(-GRID[1] // 2, GRID[1] // 2 + 1) * 2 / GRID[1],
    )
    across, along = x * math.sin(angle) + y * math.cos(angle), x * math.cos(angle) - y * math.sin(angle)
    line = np.maximum(1 - np.abs(across) * GRID[1] / 2.4, 0) * np.maximum(1 - np.abs(along), 0)
    used = line.any(1)
    return np.asarray(line[used][:, line.any(0)], np.float32)
