"""Name the kind of display, from its light and from when its picture changes."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Display, DisplayKind
from measurements.engine.screen.clock import Beat
from measurements.engine.screen.holds import HoldTimer

REFRESH_RATES = (75, 90, 100, 120, 144, 165)
_PAINT_SHARE = 0.92  # of a refresh; the rest is blanking


def name_display(kind: DisplayKind, beat: Beat, holds: HoldTimer) -> Display:
    """`kind` is what the display's light alone suggests."""
    refresh = None
    if kind == "steady" and holds.is_uneven:
        refresh = _uneven_refresh(beat.nearest_ticks(np.array(holds.ticks)), holds)
        kind = kind if refresh else "variable"
    elif kind == "steady" and beat.is_scan_measured:
        refresh = 120 if abs(abs(beat.scan.seconds) * 120 / _PAINT_SHARE - 1) < 0.25 else None
    return Display(kind, beat.scan.direction if beat.is_scan_measured else None, refresh)


def _uneven_refresh(ticks: Array, holds: HoldTimer) -> int | None:
    """The rate on whose refreshes the changes fall, if there is one."""
    late, weights = np.array(holds.lateness) + holds.ticks - ticks, np.array(holds.weights) ** 4
    seconds = (ticks - ticks[0]).astype(int)
    strengths = {}
    for rate in REFRESH_RATES:
        # Any rate near the beat's own suits the ticks themselves, so only what the lateness adds is counted.
        gained = np.exp(2j * np.pi * rate * late) - np.average(
            np.exp(2j * np.pi * rate * late), weights=weights
        )
        waves = weights * gained * np.exp(2j * np.pi * rate * ticks)
        sums = np.bincount(seconds, waves.real) + 1j * np.bincount(seconds, waves.imag)
        strengths[rate] = float(np.abs(sums).sum() / weights.sum())
    best = max(strengths, key=lambda rate: strengths[rate])
    return best if strengths[best] > 0.45 else None
