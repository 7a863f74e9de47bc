"""What the pixel stages saw. It is stored with a run, so that figures can be made again without the video."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Literal

from measurements.engine.setup import Point, Setup

# Format 1 lacks every field that has a default here but the ledges, the button and the frames' times.
FORMAT = 2

DisplayKind = Literal["steady", "crt", "black_frames", "pwm", "variable"]


class Flag(IntFlag):
    """What was amiss in one game frame."""

    LOST = 1  # the character was not found
    GAP = 2  # no capture frame shows it cleanly
    CUT = 4  # positions do not follow on from the frame before
    NO_GROUND = 8  # the ground was out of sight, so the view may have moved
    OFF_CADENCE = 16  # the picture was not changing at the game's rate
    SHAKEN = 32  # the screen could not be placed, so the camera may have moved


@dataclass(frozen=True)
class CaptureFacts:
    fps: float
    frames: int
    width: int
    height: int
    rate_source: str
    cut_short: bool = False


@dataclass(frozen=True)
class Contact:
    """One press of the button. Times are seconds, on the clock of the character's rows."""

    frame: int
    time: float
    doubt: float  # either way
    release_frame: int | None
    release_time: float | None


@dataclass(frozen=True)
class Track:
    """One entry for each game frame. Lengths are pixels of the squared-up screen, and y runs down.

    The character is placed twice over. `x` and `y` match it with its marked pose: they never drift,
    but another pose shifts them. `dx` and `dy` match it with the frame before: they are exact while
    the pose stays the same, which `change` tells.
    """

    time: tuple[float, ...]  # when the rows where the character was marked are half changed
    shown: tuple[int, ...]  # the first capture frame in which the character shows this game frame
    x: tuple[float, ...]
    y: tuple[float, ...]
    dx: tuple[float, ...]
    dy: tuple[float, ...]
    feet: tuple[float, ...]  # the y of the foot of its outline
    change: tuple[float, ...]  # 0 to 1: the share of the character that differs from the frame before
    unlike: tuple[float, ...]  # the same, against the marked pose
    view_x: tuple[float, ...]  # position on the screen = position in the world - view
    view_y: tuple[float, ...]
    flags: tuple[int, ...]
    dy_doubt: tuple[float, ...] = ()  # the standard deviation of `dy`, from how well its pixels agree
    picture_x: tuple[float, ...] = ()  # where the character is in the video's picture
    picture_y: tuple[float, ...] = ()
    stretch: tuple[float, ...] = ()  # how much further than `dy` the feet go, as the body changes its height


@dataclass(frozen=True)
class Display:
    kind: DisplayKind
    scan: Literal["down", "up", "right", "left"] | None = None  # None where too little of the screen moves
    refresh_hz: int | None = None  # only where it is seen to be faster than the game


@dataclass(frozen=True)
class Filming:
    """What was measured of the picture itself. Lengths are pixels of the video."""

    character_px: float  # its height
    clipped: float  # the share of the character's box that is blown out
    contrast: float  # between the darkest and the brightest of that box, in grey levels
    movement_px: float  # the furthest that the screen moves within a second
    exposure_stops: float  # between the darkest and the brightest exposure
    distortion: float  # straightening moves the picture's corner out by this share
    button_blur_px: float = 0.0  # the width of the sharpest edge in the button's box
    is_cap_hidden: bool = False


@dataclass(frozen=True)
class TimeFault:
    """A stretch over which the file's times may be wrong: it has a gap, or the game's beat leaps.

    A leap of one refresh on a fast display is the display's own: the two rates differ slightly.
    """

    kind: Literal[
        "gap", "false_gap", "slip", "refresh"
    ]  # false: the character moves on as if there were none
    start: float
    end: float
    frames: int  # how many game frames a count across it may be out by


@dataclass(frozen=True)
class Rejection:
    """Something that looked like a press or a trial, and why it is none."""

    frame: int  # a capture frame
    reason: str


@dataclass(frozen=True)
class Ledge:
    heading: int  # 1 where the drop is to the right, -1 to the left
    look: tuple[int, ...]  # a thumbnail of its corner, to know it again in another run


@dataclass(frozen=True)
class Sighting:
    """Where a ledge's drawn corner was in one game frame."""

    frame: int
    ledge: int
    x: float
    y: float


@dataclass(frozen=True)
class Observation:
    setup: Setup
    capture: CaptureFacts
    game_fps: float
    scan_seconds: float  # from the screen's top row changing to its bottom row, as the camera sees it
    screen_size: Point
    character_size: Point
    marked_depth: float  # of the marked character: 0 at the screen's top, 1 at its bottom
    to_picture: tuple[float, ...]  # 3 x 3 by rows, from the squared-up screen to the video's picture
    contacts: tuple[Contact, ...]
    track: Track
    ledges: tuple[Ledge, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    button: tuple[int, ...] = ()  # for each capture frame, from 0 (up) to 100 (down)
    frame_times: tuple[float, ...] = ()  # of each capture frame, in seconds
    format: int = FORMAT
    display: Display | None = None
    filming: Filming | None = None
    time_faults: tuple[TimeFault, ...] = ()
    rejected: tuple[Rejection, ...] = ()
    shared_doubt: float = 0.0  # seconds by which the contacts may all be out together
    marked_delay: float | None = None  # how much later than the screen's middle the character changes
    # Bounds on the height of the game's picture, in the track's pixels. None if it is not wholly in shot.
    screen_height: tuple[float, float] | None = None
