"""What came of a check. It is stored as it stands, so a new field needs a default."""

from dataclasses import dataclass
from typing import Literal

# The first three are about the rig. The others say that this clip and log cannot judge it.
Verdict = Literal[
    "passed",
    "unsettled",
    "failed",
    "other_clip",
    "extra_play",
    "part_only",
    "few_presses",
    "stuttered",
    "touched",
]
OF_THE_RIG = ("passed", "unsettled", "failed")
OF_THIS_ATTEMPT = (*OF_THE_RIG, "extra_play", "stuttered")  # the clip is surely of the check's game
NEEDED_TO_PASS = ("air_time", "coyote", "buffer")
Grade = Literal["right", "withheld", "wrong"]


@dataclass(frozen=True)
class ClockFit:
    rate: float
    shift: float
    scatter: float  # the greatest miss, in seconds
    moments: int  # how many coincide

    def to_clip(self, logged: float) -> float:
        return self.rate * logged + self.shift


@dataclass(frozen=True)
class GradedFigure:
    name: str
    true: int
    status: str
    min: int | None
    max: int | None
    grade: Grade


@dataclass(frozen=True)
class PressAccount:
    """One press, as the game or the engine has it."""

    kind: str  # "jump", "coyote" or "buffer", or "play" for one that is no trial
    accepted: bool | None = None
    bounds: tuple[int, int] | None = None  # on a jump's air time, or a window press's offset


@dataclass(frozen=True)
class GradedPress:
    true: PressAccount | None  # None: the game had no such press
    measured: PressAccount | None  # None: the engine saw none
    grade: Grade | Literal["near", "missed", "unfilmed", "play"]  # near: bounds that hold the truth
    frame: int | None = None  # of the clip
    is_spoilt: bool = False  # the browser dropped a frame in it


@dataclass(frozen=True)
class CheckResult:
    verdict: Verdict
    figures: tuple[GradedFigure, ...] = ()
    false_findings: tuple[str, ...] = ()  # causes that the engine laid on the game, which has none
    presses: tuple[GradedPress, ...] = ()
    delay_ms: tuple[float, float] | None = None  # the shortest and longest, from the contact to the picture
    advice: tuple[tuple[str, str], ...] = ()  # each with what was measured
    press_clock: ClockFit | None = None
    picture_clock: ClockFit | None = None

    def count(self, grade: Grade) -> int:
        """A false finding counts as a wrong figure, as it does for the corpus's scorer."""
        blamed = len(self.false_findings) if grade == "wrong" else 0
        return blamed + sum(figure.grade == grade for figure in self.figures)
