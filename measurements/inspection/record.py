"""All that is known of one capture once the pixel stages have run, or have stopped."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from measurements.engine.observation import Observation
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks, Setup
from measurements.engine.trace import Trace, Tried


@dataclass(frozen=True)
class Inspection:
    setup: Setup
    # Kept without what the observation repeats, which is most of it. `trace` has it all.
    own_trace: Trace
    observation: Observation | None = None

    @cached_property
    def trace(self) -> Trace:
        seen = self.observation
        if seen is None:
            return self.own_trace
        return replace(
            self.own_trace,
            capture=seen.capture,
            frame_times=seen.frame_times,
            display=seen.display,
            time_faults=seen.time_faults,
            track=seen.track,
            character_size=seen.character_size,
            button=seen.button,
            contacts=seen.contacts,
            filming=seen.filming,
            rejected=list(seen.rejected),
        )


def inspect_video(
    video: Path, setup: Setup, progress: Callable[[float], None] | None = None
) -> tuple[Inspection, Refusal | None]:
    from measurements.engine.observe import observe  # loads the decoder

    trace = Trace()
    try:
        observation = observe(video, setup, progress, trace)
    except Refusal as refusal:
        return Inspection(setup, trace), refusal
    return _measured(observation, trace), None


def inspect_unmarked(
    video: Path,
    marks: Marks,
    progress: Callable[[float], None] | None = None,
    searching: Callable[[float], None] | None = None,
) -> tuple[Inspection | None, Refusal | None, list[Tried]]:
    """Finds the marks that are left out. There is no inspection if it was refused before any pass.

    `progress` and `searching` are as for `observe_unmarked`.
    """
    if setup := marks.whole():
        return *inspect_video(video, setup, progress), []
    from measurements.engine.unmarked import observe_unmarked  # loads the decoder

    traces, tried = list[Trace](), list[Tried]()
    try:
        observation = observe_unmarked(video, marks, progress, traces, tried, searching)
    except Refusal as refusal:
        # A fault in the file ends the passes at once. Any other refusal is the first pass's.
        is_of_file = refusal.cause in ("capture_rate", "unreadable", "too_large")
        trace = traces[-1 if is_of_file else 0] if traces else Trace()
        return Inspection(trace.setup, trace) if trace.setup else None, refusal, tried
    return _measured(observation, traces[-1]), None, tried


def _measured(observation: Observation, trace: Trace) -> Inspection:
    own = Trace(outline=trace.outline, camera=trace.camera, beat=trace.beat, takeoffs=trace.takeoffs)
    return Inspection(observation.setup, own, observation)
