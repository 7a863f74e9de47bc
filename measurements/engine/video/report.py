"""What `probe` finds. The web process stores and shows it, so it imports no decoder."""

from dataclasses import dataclass
from typing import Literal

from measurements.engine.refusal import RefusalCause

RateSource = Literal["timestamps", "tag", "stated"]


@dataclass(frozen=True)
class Gap:
    """Frames that the camera dropped, or that the file lost."""

    after_frame: int
    time: float  # of that frame, in true seconds
    missing: int


@dataclass(frozen=True)
class Probe:
    usable: bool
    cause: RefusalCause | None  # None when usable
    message: str  # for the contributor, usable or not
    needs_rate: bool  # may be slow motion that does not record its rate: ask the contributor
    frames: int
    width: int  # as a player shows it
    height: int
    rotation: int  # degrees anticlockwise, 0-359
    mirrored: bool
    container: str
    codec: str
    container_fps: float  # the rate at which a player shows it
    capture_fps: float  # the rate at which it was filmed, as far as is known
    rate_source: RateSource
    duration: float  # true seconds
    gaps: tuple[Gap, ...]  # the first hundred
    missing_frames: int  # in all gaps
    cut_short: bool
