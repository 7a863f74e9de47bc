"""Measure the height of the game's picture, which is the unit of motion. Marks are a few pixels off."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.pictures import Picture
from measurements.engine.screen.tuning import TUNING

_PIECES = 8  # of each edge, since a marked side may be tilted against the true one
_BLUR_PX = 5  # an edge is complete within this


def measure_height(marked: Picture) -> tuple[float, float] | None:
    """In the squared-up screen's pixels. None if its top or its foot is out of shot."""
    screen = marked.screen
    size = np.array(screen.lens.size)
    unit = max(float(size.min()) / 720, 1) / screen.factor
    reach = max(round(2 * TUNING.marked_edge_px * unit), 3) + 2
    least = most = float(screen.height)
    for row, inward in ((-0.5, 1), (screen.height - 0.5, -1)):
        along = np.linspace(0, screen.width, _PIECES)
        stored = screen.to_stored(np.column_stack([along, np.full(_PIECES, row)]))
        if ((stored < TUNING.marked_edge_px) | (stored > size - TUNING.marked_edge_px)).any(1).mean() > 0.5:
            return None
        strip = marked.patch(0, round(row + 0.5) - reach, screen.width, 2 * reach)
        inset = _inset(strip[::inward].astype(np.float32))
        shift, doubt = (0.0, TUNING.marked_edge_px * unit) if inset is None else (inset, TUNING.seen_edge_px)
        least, most = least - shift - doubt, most - shift + doubt
    return round(least, 1), round(most, 1)


def _inset(strip: Array) -> float | None:
    """How far past the strip's middle the picture begins, going down from the bezel. None if it is dark."""
    found = []
    for piece in np.array_split(strip, _PIECES, axis=1):
        profile = np.median(piece, axis=1)
        bezel = int(profile[: len(profile) // 2, 0].argmin())
        away = np.abs(profile - profile[bezel]).sum(1)[bezel:]
        # The first rise is the edge. A later one may be steeper, and is the game's own.
        first = int(np.argmax(away > TUNING.least_edge_levels))
        if first and first + 2 < len(away):
            rise = np.maximum.accumulate(away[: first + _BLUR_PX])
            found.append(
                bezel + float(np.interp(rise[-1] / 2, rise, np.arange(len(rise)))) + 0.5 - len(strip) / 2
            )
    if len(found) < _PIECES - 1 or np.abs(np.diff(found, 2)).max() > 2:
        return None
    return float(np.mean(found))
