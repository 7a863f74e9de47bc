"""How far and how fast: bounds that hold every trial, and never a mean."""

from collections.abc import Sequence

from measurements.engine.results import MOTION_UNITS, Quantity, Reading

# Chance spoils a fit now and then. If more of the jumps than this share have none, the arc is no parabola.
MOST_UNFITTED = 0.2


def agree_motion(readings: Sequence[Reading]) -> dict[str, Quantity]:
    """A trial that was poorly seen has no say."""
    found = {}
    for name, unit in MOTION_UNITS.items():
        kind = "coyote" if name == "ledge_speed" else "jump"
        runs = [run for run in readings if run.protocol in (kind, "mixed")]
        seen = [t for run in runs for t in run.trials if t.kind == kind and t.motion and not t.doubts]
        spans = [trial.motion[name] for trial in seen if name in trial.motion]
        if spans and len(spans) >= (1 - MOST_UNFITTED) * len(seen):
            lows, highs = zip(*spans, strict=True)
            # The ledge's is the fastest speed, which no slower trial bounds. Any one may be misread.
            least = sorted(lows)[-2:][0] if kind == "coyote" else min(lows)
            found[name] = Quantity(least, max(highs), unit, len(spans))
    return found
