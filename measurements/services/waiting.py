"""For commands that see their runs through to the end."""

import time
from collections.abc import Sequence

from measurements.models import Run


def wait_for(runs: Sequence[Run]) -> None:
    """Return, with `runs` up to date, once workers are done with them all."""
    for run in runs:
        run.refresh_from_db()
        while run.is_working:
            time.sleep(0.25)
            run.refresh_from_db()
