"""What each stage saw, for a person to look at. It outlives a refusal, as far as the stages got."""

from dataclasses import dataclass, field
from typing import Literal

from measurements.engine.observation import (
    CaptureFacts,
    Contact,
    Display,
    Filming,
    Rejection,
    TimeFault,
    Track,
)
from measurements.engine.setup import Point, Setup

TriedName = Literal["screen", "button", "character"]


@dataclass(frozen=True)
class CameraPath:
    """How the marked frame's picture has moved, for every few capture frames."""

    frames: tuple[int, ...]
    # 2 x 3 by rows, from a point of the marked frame to the same thing in this one, as a player shows both.
    matrices: tuple[tuple[float, ...], ...]
    found: tuple[bool, ...]  # False where the screen could not be placed


@dataclass(frozen=True)
class BeatTrace:
    """An entry for each nominal game frame, from the start of the capture."""

    period: float  # nominal, in seconds
    activity: tuple[int, ...]  # how much the screen changes
    on_beat: tuple[int, ...]  # the part of that which keeps to the game's beat


@dataclass(frozen=True)
class Tried:
    """A mark that was looked for, and what became of it."""

    name: TriedName
    frame: int  # a capture frame
    corners: tuple[Point, ...]  # in its picture
    verdict: str


@dataclass
class Trace:
    setup: Setup | None = None  # of this pass
    capture: CaptureFacts | None = None
    frame_times: tuple[float, ...] = ()
    outline: tuple[Point, ...] = ()  # the screen's edge in the marked frame, bowed by the lens
    camera: CameraPath | None = None
    beat: BeatTrace | None = None
    display: Display | None = None
    time_faults: tuple[TimeFault, ...] = ()
    track: Track | None = None
    character_size: Point | None = None  # in the track's pixels
    takeoffs: tuple[int, ...] = ()  # capture frames
    # For each capture frame, from 0 (up) to 100 (down). If no press was found: the box's raw signal.
    button: tuple[int, ...] = ()
    contacts: tuple[Contact, ...] = ()
    filming: Filming | None = None
    rejected: list[Rejection] = field(default_factory=list)
