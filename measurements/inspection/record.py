"""All that is known of one capture once the pixel stages have run, or have stopped."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from measurements.engine.observation import Observation
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.engine.trace import Trace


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
    own = Trace(outline=trace.outline, camera=trace.camera, beat=trace.beat, takeoffs=trace.takeoffs)
    return Inspection(setup, own, observation), None
