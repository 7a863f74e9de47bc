"""Pooled runs and their figures as plain values: what pages draw, and what a publication freezes.

These fields are the stored format. A new one needs a default; any other change needs a new format.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

Status = Literal["exact", "range", "open", "disagree"]
TrialKind = Literal["jump", "coyote", "buffer", "walk_off"]
Doubt = Literal["dropped_frames", "tracking"]
ChecklistKey = Literal["jumps", "walk_off", "speeds", "cases"]
Counted = Literal["by_hand", "corrected", "not_stated"]  # whether a window allows for the delay
Cause = Literal[
    "timestep",
    "hold_length",
    "speed",
    "dropped_frames",
    "input_jitter",
    "tracking",
    "unknown",
    "discarded",
    "cut_short",
    "filming",
    "protocol",
]
Bounds = tuple[int, int]  # min and max, in game frames
Span = tuple[float, float]  # min and max, of what is no whole number
Segment = tuple[tuple[float, float], tuple[float, float]]  # in a capture frame's pixels

JUMP_FIGURES = ("input_to_rise", "anticipation", "rise_to_apex", "apex_hold", "fall_to_landing", "air_time")
WINDOWS = ("coyote", "buffer")
FIGURE_NAMES = (*JUMP_FIGURES, *WINDOWS, "buffer_delay")
# In the order in which they are shown. A trial's motion is stored in these units.
MOTION_UNITS = {
    "jump_height": "screen heights",
    "launch_speed": "screen heights a second",
    "gravity_up": "screen heights a second squared",
    "gravity_down": "screen heights a second squared",
    "ledge_speed": "screen heights a second",
}

# Where other people put each event, which explains why their numbers differ.
ALTERNATIVES = {
    "input": "The finger starts to move",
    "rise": "The start of the jump animation",
    "apex": "The highest visible point",
    "fall": "The end of the apex animation",
    "landing": "The first frame that accepts input",
}


@dataclass(frozen=True)
class StoredPress:
    offsets: tuple[int, ...]  # every offset that the press may have had
    accepted: bool


@dataclass(frozen=True)
class StoredAdvice:
    aim: Literal["earlier", "later", "same"]
    presses: int  # about how many more it should take
    sentence: str  # the same in words, as the figure's `needs` ends


@dataclass(frozen=True)
class StoredQuantity:
    """How far or how fast: bounds that hold every one of `trials`."""

    min: float
    max: float
    unit: str
    trials: int


@dataclass(frozen=True)
class StoredFigure:
    """`charts.figures.DisplayFigure` describes each field."""

    status: Status
    min: int | None
    max: int | None
    trials: int = 0
    min_ms: float | None = None
    max_ms: float | None = None
    values: tuple[tuple[int, int], ...] = ()
    needs: str = ""
    part: str = ""
    speed: float | None = None
    discarded: bool = False
    seen_on_camera: Bounds | None = None
    presses: tuple[StoredPress, ...] = ()
    parts: tuple["StoredFigure", ...] = ()
    advice: StoredAdvice | None = None


@dataclass(frozen=True)
class StoredFinding:
    cause: Cause
    message: str
    figures: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()  # a line each
    physics_hz: float | None = None


@dataclass(frozen=True)
class StoredChecklistItem:
    key: ChecklistKey
    have: int
    need: int
    missing: str = ""


@dataclass(frozen=True)
class StoredResult:
    figures: dict[str, StoredFigure]
    findings: tuple[StoredFinding, ...] = ()
    checklist: tuple[StoredChecklistItem, ...] = ()
    motion: dict[str, StoredQuantity] = field(default_factory=dict)


@dataclass(frozen=True)
class StoredTrial:
    """Events are capture frames, and None where not seen."""

    kind: TrialKind
    input: int | None = None
    release: int | None = None
    rise: int | None = None
    apex: int | None = None
    fall: int | None = None
    landing: int | None = None
    left: int | None = None
    slack: dict[str, Bounds] = field(default_factory=dict)  # game frames by which an event may be out
    counts: dict[str, Bounds] = field(default_factory=dict)  # this trial's own count of each figure
    response_ms: float | None = None
    response_doubt_ms: float = 0.0
    held_ms: float | None = None
    heights: tuple[float, ...] = ()  # in heights of the character, from the frame before the rise
    accepted: bool | None = None
    offsets: tuple[int, ...] = ()
    seen_offset: int | None = None
    speed: float | None = None  # in screen widths a second
    doubts: tuple[Doubt, ...] = ()
    note: str = ""
    motion: dict[str, Span] = field(default_factory=dict)
    is_flipped: bool = False  # the character is seen to turn round between the press and the landing


@dataclass(frozen=True)
class StoredSetAside:
    """A press that is no trial."""

    input: int
    reason: str
    note: str


@dataclass(frozen=True)
class StoredLedge:
    """Where to draw the collision boundary on one capture frame."""

    frame: int
    boundary: Segment
    art_edge: Segment | None
    doubt_px: float


@dataclass(frozen=True)
class TrialValue:
    """What a correction sets. Only the field that suits its event is filled, and none if nothing was seen."""

    capture_frame: int | None = None
    anticipation: int | None = None  # game frames
    accepted: bool | None = None
    speed: float | None = None  # screen widths a second

    @staticmethod
    def field_for(event: str) -> str:
        return event if event in ("anticipation", "accepted", "speed") else "capture_frame"

    @classmethod
    def from_number(cls, event: str, number: int | None) -> "TrialValue":
        if number is None:
            return cls()
        match event:
            case "anticipation":
                return cls(anticipation=number)
            case "accepted":
                return cls(accepted=bool(number))
            case "speed":
                return cls(speed=number / 100)
        return cls(capture_frame=number)

    @property
    def number(self) -> int | None:
        """As one whole number, which a correction's row holds and the API's `frame` gives."""
        if self.speed is not None:
            return round(self.speed * 100)
        if self.accepted is not None:
            return int(self.accepted)
        return self.capture_frame if self.anticipation is None else self.anticipation

    def __str__(self) -> str:
        if self.speed is not None:
            return f"{self.speed:.2f} screen widths a second"
        if self.accepted is not None:
            return "yes" if self.accepted else "no"
        if self.anticipation is not None:
            return f"{self.anticipation} game frame{'' if self.anticipation == 1 else 's'}"
        return "none" if self.capture_frame is None else f"frame {self.capture_frame}"


@dataclass(frozen=True)
class AppliedCorrection:
    event: str
    corrected: TrialValue
    engine: TrialValue
    by: str
    at: datetime


@dataclass(frozen=True)
class Alternative:
    """Another frame that an editor offers for an event. It enters no figure."""

    event: str
    label: str
    frame: int
    shift: int | None  # game frames after the event itself
    by: str
    at: datetime


@dataclass(frozen=True)
class PooledTrial:
    number: int
    measured: StoredTrial  # with its corrections applied
    left_out: str = ""  # why it does not count
    left_out_by: str = ""
    added_by: str = ""  # empty where the engine found it
    corrections: tuple[AppliedCorrection, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """A still of one event."""

    trial: int
    event: str
    frame: int


@dataclass(frozen=True)
class EnteredFigure:
    """What an editor typed for a figure that has no video."""

    figure: str
    part: str = ""  # a window's speed or case
    min: int | None = None
    max: int | None = None
    trials: tuple[int, ...] = ()  # each trial's count, where they were kept
    discarded: bool = False
    by: str = ""
    source: str = ""
    dated: date | None = None  # when it appeared
    is_month: bool = False  # only the month of `dated` is known
    issue: int | None = None
    counted: Counted = "not_stated"
    explanation: str = ""  # of why its trials disagree


@dataclass(frozen=True)
class StoredRigCheck:
    """A check that a run's rig passed, so none of its figures was wrong."""

    id: int
    checked_on: date
    camera: str
    display: str
    controller: str
    right: int
    withheld: int
    is_simulated: bool
    was_marked_again: bool  # it passed only after its answers had been shown


@dataclass(frozen=True)
class PooledRun:
    id: int
    protocol: str
    case: str
    contributor: str
    sha256: str
    engine_version: str
    capture_fps: float
    game_fps: float  # as measured
    frames: int
    width: int
    height: int
    trials: tuple[PooledTrial, ...]
    ledge: StoredLedge | None = None
    borrows_boundary: bool = False
    stills_are_public: bool = False
    by_hand: bool = False
    evidence: tuple[Evidence, ...] = ()
    play: tuple[StoredSetAside, ...] = ()
    # Of a mixed run: the protocols of which it has counted trials. The index keeps this, and no trials.
    mixes: tuple[str, ...] = ()
    rig_check: StoredRigCheck | None = None

    def gives(self, protocol: str) -> bool:
        """Whether this run has a say in a protocol's figures."""
        return protocol in (self.protocol, *self.mixes)

    @property
    def left_out(self) -> int:
        return sum(bool(trial.left_out) for trial in self.trials)


@dataclass(frozen=True)
class Pool:
    """The runs of one configuration and variant."""

    variant: str
    runs: tuple[PooledRun, ...]
    result: StoredResult
    entered: tuple[EnteredFigure, ...] = ()  # behind those of `result.figures` that no run measures

    @property
    def entered_figures(self) -> set[str]:
        return {entry.figure for entry in self.entered}

    def counted(self, name: str) -> Counted | None:
        """None for a figure that is no window, since only those depend on the delay."""
        if name not in WINDOWS or name not in self.result.figures:
            return None
        ways = {entry.counted for entry in self.entered if entry.figure == name} or {"corrected"}
        return ways.pop() if len(ways) == 1 else "not_stated"

    def disagreeing(self) -> set[str]:
        figures = self.result.figures.items()
        return {name for name, f in figures if any(part.status == "disagree" for part in (f, *f.parts))}

    def run(self, run_id: int) -> PooledRun:
        return next(run for run in self.runs if run.id == run_id)


@dataclass(frozen=True)
class Snapshot:
    game: str
    is_demonstration: bool
    platform: str
    game_fps: float
    version: str
    display: str
    controller: str
    settings: str
    pools: tuple[Pool, ...]  # the standard variant first
    explanation: str = ""  # the editors', of why trials disagree: the runs', and then the entries'
    speeds_note: str = ""  # the editor's, that the game has fewer than three speeds
    runs_explanation: str = ""

    @property
    def has_entered_figures(self) -> bool:
        return any(pool.entered for pool in self.pools)

    @property
    def contributors(self) -> list[str]:
        return sorted({run.contributor for pool in self.pools for run in pool.runs} - {""})

    @property
    def disagrees(self) -> bool:
        return any(pool.disagreeing() for pool in self.pools)

    @property
    def measured_disagreements(self) -> set[tuple[str, str]]:
        """Each variant and figure whose runs disagree."""
        return {
            (pool.variant, name) for pool in self.pools for name in pool.disagreeing() - pool.entered_figures
        }
