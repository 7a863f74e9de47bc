"""What a worker and its child say to each other, as lines of JSON."""

from typing import Any

import msgspec

from measurements.engine.refusal import RefusalCause
from measurements.engine.results import Reading
from measurements.engine.setup import Setup
from measurements.engine.video.report import Probe


class JobRequest(msgspec.Struct):
    kind: str  # a Job.Kind, or "footage" for that hash alone
    video: str
    game_fps: float
    capture_fps: float | None
    setup: Setup | None
    frames: list[int] = []


class Progress(msgspec.Struct, tag=True):
    done: float


class RefusalMessage(msgspec.Struct):
    cause: RefusalCause
    message: str


class Traced(msgspec.Struct):
    trace: dict[str, Any]
    pictures: dict[str, Any]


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
    disk_is_full: bool = False
    stills: dict[int, bytes] = {}
    proposal: dict[str, Any] | None = None
    times: list[float] = []
    frames: dict[int, bytes] = {}
