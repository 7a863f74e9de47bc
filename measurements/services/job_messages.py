"""What a worker and its child say to each other, as lines of JSON."""

from typing import Any

import msgspec

from measurements.engine.refusal import RefusalCause
from measurements.engine.results import Reading
from measurements.engine.setup import Marks, Setup
from measurements.engine.trace import Tried
from measurements.engine.video.report import Probe


class JobRequest(msgspec.Struct):
    kind: str  # a Job.Kind, or "footage" for that hash alone
    video: str
    game_fps: float
    capture_fps: float | None
    setup: Setup | None
    frames: list[int] = []
    marks: Marks | None = None  # with no setup: find the rest
    is_rate_open: bool = False  # the game's rate may be found too, if that of `marks` does not fit
    confirmed: Setup | None = None  # another clip's marks, to fall back on if the search fails


class Progress(msgspec.Struct, tag=True):
    done: float


class RefusalMessage(msgspec.Struct):
    cause: RefusalCause
    message: str


class Traced(msgspec.Struct):
    trace: dict[str, Any]
    pictures: dict[str, Any]


class FailedSearch(msgspec.Struct):
    tried: list[Tried]
    picture: bytes
    confirmed: Setup | None = None  # the other clip's marks, which failed too


class Measured(msgspec.Struct):
    engine_version: str
    observation: dict[str, Any]
    reading: Reading
    capture_fps: float
    frames: int
    traced: Traced | None = None


class Outcome(msgspec.Struct, tag=True):
    probe: Probe | None = None
    footage: str = ""
    measured: Measured | None = None
    refused: RefusalMessage | None = None
    traced: Traced | None = None  # as far as the engine got before it refused
    found: Setup | None = None  # what a search for the marks measured with
    failed_search: FailedSearch | None = None
    disk_is_full: bool = False
    stills: dict[int, bytes] = {}
    proposal: dict[str, Any] | None = None
    times: list[float] = []
    frames: dict[int, bytes] = {}
