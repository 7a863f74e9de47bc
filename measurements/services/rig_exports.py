"""A check as a test case: its video, setup and truth, named as the corpus names them."""

import json
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from measurements.engine import serial
from measurements.models import FrameTimes, RigCheck, Run
from measurements.models.rig_checks import RIG_PARTS
from measurements.rig_check.rules import FPS
from measurements.rig_check.truth import truth_of
from publishing.archives import streamed_zip
from publishing.licences import CC_BY

CONTAINERS = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".mts", ".3gp")
PIECE = 1 << 20


def name_of(check: RigCheck) -> str:
    return f"{'simulated' if check.is_simulated else 'real'}-check-{check.pk}"


def exported(check: RigCheck) -> Iterator[bytes]:
    clip, name = check.clip, name_of(check)
    assert clip is not None and clip.probe is not None
    times = FrameTimes.objects.filter(run=clip).first()
    result = check.result if clip.has_trials else None
    truth = truth_of(check.rules, check.log, result, times.seconds if times else (), clip.probe.capture_fps)
    about = {
        "rig": {part: getattr(check, part) for part in RIG_PARTS},
        "filmed_by": clip.credit,
        "licence": CC_BY.name,
        "frames": clip.frames,
    }
    ending = PurePosixPath(clip.file_name).suffix.lower()
    files: list[tuple[str, bytes | Iterable[bytes]]] = [
        (f"{name}.setup.json", _json(_setup(clip))),
        (f"{name}.truth.json", _json(truth | about)),
        (f"{name}.log.json", _json({"rules": check.rules_data, "log": check.log_data})),
        (name + (ending if ending in CONTAINERS else ".mp4"), _pieces(clip)),
    ]
    return streamed_zip(files)


def _setup(clip: Run) -> dict[str, object]:
    """With no marks if the search for them failed."""
    setup = serial.dump(clip.setup) or {
        "protocol": clip.protocol,
        "game_fps": FPS,
        "capture_fps": clip.capture_fps,
    }
    return {name: value for name, value in setup.items() if value is not None}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode() + b"\n"


def _pieces(clip: Run) -> Iterator[bytes]:
    with clip.video.open("rb") as video:
        yield from video.chunks(PIECE)
