"""The values that the later stages hand on: trials, figures and findings.

All are frozen, and `serial.dump` and `serial.load` carry them to and from JSON.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from measurements.engine.observation import Display, Filming, Rejection, TimeFault
from measurements.engine.setup import Point, Protocol

Status = Literal["exact", "range", "open", "disagree"]
TrialKind = Literal["jump", "coyote", "buffer", "walk_off"]
Doubt = Literal["dropped_frames", "tracking"]
ChecklistKey = Literal["jumps", "walk_off", "speeds", "cases"]
Cause = Literal[
    "timestep",
    "hold_length",
    "speed",
    "dropped_frames",
    "input_jitter",
    "tracking",
    "unknown",
    "discarded",  # a buffer case refuses presses that `none` accepts
    "cut_short",  # the file ends early
    "filming",  # the picture is too poor to settle a figure
    "protocol",  # most of a run is not what it was declared as
]
Bounds = tuple[int, int]  # the least and the greatest possible, in game frames
Moment = tuple[float, float]  # seconds into the capture, and how far that may be out either way
Span = tuple[float, float]  # the least and the greatest possible, of what is no whole number
PlayReason = Literal[
    "running",
    "standing",
    "other_level",
    "level_unseen",
    "in_the_air",
    "coyote_press",
    "buffer_press",
    "no_jump",
    "unseen",
    "other_speed",
    "cut_short",
    "not_at_ledge",  # stored readings only
]
End = TypeVar("End", int, float)

JUMP_FIGURES = ("input_to_rise", "anticipation", "rise_to_apex", "apex_hold", "fall_to_landing", "air_time")
MOTION_UNITS = {
    "jump_height": "screen heights",
    "ledge_speed": "screen heights a second",
    "launch_speed": "screen heights a second",
    "gravity_up": "screen heights a second squared",
    "gravity_down": "screen heights a second squared",
}
# The figures that are the distance between two events: the later one, and the earlier.
SPANS = {
    "rise_to_apex": ("apex", "rise"),
    "apex_hold": ("fall", "apex"),
    "fall_to_landing": ("landing", "fall"),
    "air_time": ("landing", "rise"),
}


def between(later: Bounds, earlier: Bounds) -> Bounds:
    return later[0] - earlier[1], later[1] - earlier[0]


def overlap(bounds: Sequence[tuple[End, End]]) -> tuple[End, End]:
    """What all of `bounds` allow. If they contradict each other, its ends are the wrong way round."""
    return max(low for low, _ in bounds), min(high for _, high in bounds)


def spanning(counts: Sequence[Bounds]) -> Bounds:
    """Bounds that suit every one of `counts`, or that lie between them if none do."""
    low, high = overlap(counts)
    return min(low, high), max(low, high)


@dataclass(frozen=True)
class OddStep:
    """A step in mid-flight that is out of line with the one before and the one after."""

    frame: int  # game frames after the rise
    share: float  # of its neighbours' size: 0 is a repeated picture, 2 a doubled step


@dataclass(frozen=True)
class Trial:
    """One press, or the creep off a ledge. Events are capture frames, and None where not seen."""

    kind: TrialKind
    input: int | None = None
    release: int | None = None
    rise: int | None = None
    apex: int | None = None
    fall: int | None = None
    landing: int | None = None
    left: int | None = None  # coyote trials: the first frame past the boundary
    # For an event that the picture does not settle: the game frames, from the one shown, that it may lie in.
    slack: dict[str, Bounds] = field(default_factory=dict)
    # This trial's own count of each figure but `input_to_rise`. Equal bounds: the picture settles it.
    counts: dict[str, Bounds] = field(default_factory=dict)
    # Contact to the picture of the rise, and how far that may be out either way.
    response_ms: float | None = None
    response_doubt_ms: float = 0.0
    held_ms: float | None = None
    # Height above the take-off, in heights of the character's box, from the frame before the rise.
    heights: tuple[float, ...] = ()
    odd_steps: tuple[OddStep, ...] = ()
    # Coyote and buffer trials. `offsets` lists every offset that the press may have had.
    accepted: bool | None = None
    offsets: tuple[int, ...] = ()
    seen_offset: int | None = None  # counted from the button to the picture, with no allowance for delay
    speed: float | None = None  # at the ledge or the take-off, in screen widths a second
    doubts: tuple[Doubt, ...] = ()
    note: str = ""  # why something could not be read, in words for the contributor
    # When each event happened: for all but the input, the game frame that its capture frame shows.
    moments: dict[str, Moment] = field(default_factory=dict)
    # The offsets if the contact were as far out as a poor picture ever puts one. They decide nothing but
    # whether presses contradict each other.
    loose_offsets: Bounds | None = None
    motion: dict[str, Span] = field(default_factory=dict)  # those of MOTION_UNITS that this trial shows
    # Buffer trials: the character is seen to turn round between the press and the landing.
    is_flipped: bool = False


@dataclass(frozen=True)
class SetAside:
    """A press that is no trial."""

    input: int
    reason: PlayReason
    note: str


@dataclass(frozen=True)
class LedgeStill:
    """Where to draw the boundary on one capture frame. Lines are in that frame's pixels."""

    frame: int
    boundary: tuple[Point, Point]  # through the character's centre when it loses its footing
    art_edge: tuple[Point, Point] | None
    doubt_px: float


@dataclass(frozen=True)
class Reading:
    """One run's trials."""

    protocol: Protocol
    game_fps: float  # as measured
    trials: tuple[Trial, ...]
    case: str | None = None
    has_boundary: bool = False  # from its own walk-off or another run's
    ledge: LedgeStill | None = None
    row_ms: float = 0.0  # how much later than the screen's middle the character's rows are painted
    cut_short: bool = False
    play: tuple[SetAside, ...] = ()
    rejected: tuple[Rejection, ...] = ()  # movements of the button that were no press
    display: Display | None = None
    filming: Filming | None = None
    time_faults: tuple[TimeFault, ...] = ()
    shared_doubt_ms: float = 0.0  # by which the contacts may all be out together

    def gives(self, protocol: str) -> bool:
        """Whether this run has a say in a protocol's figures. A mixed one has in those that it tried."""
        return self.protocol == protocol or (
            self.protocol == "mixed" and any(trial.kind == protocol for trial in self.trials)
        )


@dataclass(frozen=True)
class Press:
    """A press on a window's row of offsets."""

    offsets: tuple[int, ...]
    accepted: bool


@dataclass(frozen=True)
class Advice:
    """What a thumb should do to close a window. `Figure.needs` says the same in words."""

    aim: Literal["earlier", "later", "same"]
    presses: int  # about how many more it should take


@dataclass(frozen=True)
class Quantity:
    """How far or how fast: bounds that hold every one of `trials`."""

    min: float
    max: float
    unit: str
    trials: int


@dataclass(frozen=True)
class Figure:
    """`min` and `max` are game frames. `max` is None where nothing bounds the figure from above."""

    status: Status
    min: int | None
    max: int | None
    trials: int = 0
    # Beside the frames. For `input_to_rise`, the shortest and longest time measured.
    min_ms: float | None = None
    max_ms: float | None = None
    values: tuple[tuple[int, int], ...] = ()  # when trials disagree: each value and its count
    needs: str = ""  # when open: why, and what would close it
    # Windows only.
    label: str = ""  # a part's speed ("slow", "medium", "fast"...) or case
    speed: float | None = None
    discarded: bool = False
    seen_on_camera: Bounds | None = None  # the uncorrected count
    presses: tuple[Press, ...] = ()
    parts: tuple["Figure", ...] = ()  # one for each speed or case
    advice: Advice | None = None  # when more presses would close it


@dataclass(frozen=True)
class Finding:
    cause: Cause
    message: str
    figures: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()  # a line each
    physics_hz: float | None = None  # `timestep` only


@dataclass(frozen=True)
class ChecklistItem:
    key: ChecklistKey
    have: int
    need: int
    missing: str = ""


@dataclass(frozen=True)
class Result:
    """`figures` has JUMP_FIGURES, `coyote`, `buffer` and `buffer_delay`, as far as the runs' protocols go."""

    figures: dict[str, Figure]
    findings: tuple[Finding, ...] = ()
    checklist: tuple[ChecklistItem, ...] = ()
    motion: dict[str, Quantity] = field(default_factory=dict)  # those of MOTION_UNITS that can be given
