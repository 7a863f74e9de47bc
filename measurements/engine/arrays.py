"""The one array type that the engine's signatures use, and a fit that several stages need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def median_line(x: Array, y: Array) -> tuple[float, float]:
    """The slope, and the value at 0, of a line that a few stray points cannot move (Theil and Sen)."""
    earlier, later = np.triu_indices(len(x), 1)
    slope = float(np.median((y[later] - y[earlier]) / (x[later] - x[earlier])))
    return slope, float(np.median(y - slope * x))
