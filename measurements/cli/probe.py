"""`hangtime probe VIDEO`: whether a video can be measured, and why."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from measurements.cli.failure import run_reporting
from measurements.cli.output import write
from measurements.engine import serial
from measurements.engine.video.rate import MAX_FPS, show_fps
from measurements.engine.video.report import Probe

GAPS_SHOWN = 5
SOURCES = {"timestamps": "from the timestamps", "tag": "from the file's tag", "stated": "as stated"}


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    return run_reporting(
        lambda: _probe(arguments),
        as_json=arguments.json,
        verdict="Not usable.",
        refusal_keys=lambda refusal: {"usable": False, "cause": refusal.cause, "message": refusal.message},
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hangtime probe",
        description="Say whether a video can be measured, and why, without decoding it.",
        epilog="Exits 0 with a report, usable or not, 2 if the file is not a readable video, "
        "and 70 if Hangtime itself fails.",
    )
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--capture-fps", type=_rate, metavar="FPS", help="the rate at which a slowed file was filmed"
    )
    parser.add_argument(
        "--game-fps", type=_rate, metavar="FPS", help="the game's rate; above 60 it needs a faster capture"
    )
    return parser


def _rate(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_FPS:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a frame rate, such as 240 or 59.94")


def _probe(arguments: argparse.Namespace) -> int:
    from measurements.engine.video.probe import probe  # not before: --help needs no decoder

    found = probe(arguments.video, capture_fps=arguments.capture_fps, game_fps=arguments.game_fps)
    write(json.dumps(serial.dump(found)) if arguments.json else _text(found))
    return 0


def _text(found: Probe) -> str:
    rows = {}
    if found.container:
        rows = {"Format": f"{found.container}, {found.codec}", "Picture": f"{found.width} × {found.height}"}
    if found.cause != "too_large":
        capture_rate = f"{show_fps(found.capture_fps)} fps, {SOURCES[found.rate_source]}"
        turn = f"{found.rotation}° anticlockwise" if found.rotation else "none"
        rows |= {
            "Rotation": turn + (", mirrored" if found.mirrored else ""),
            "Frames": f"{found.frames:,}" + (" (cut short)" if found.cut_short else ""),
            "Length": f"{found.duration:.2f} s" + ("" if found.needs_rate else " of capture"),
            "Container rate": f"{show_fps(found.container_fps)} fps",
            "Capture rate": "not recorded; give it with --capture-fps" if found.needs_rate else capture_rate,
            "Gaps": _gaps(found),
        }
    table = "\n".join(f"{name:<16}{value}" for name, value in rows.items())
    return f"{table}\n\n{'Usable' if found.usable else 'Not usable'}. {found.message}".lstrip()


def _gaps(found: Probe) -> str:
    if not found.gaps:
        return "none"
    places = ", ".join(str(gap.after_frame) for gap in found.gaps[:GAPS_SHOWN])
    more = " and others" if len(found.gaps) > GAPS_SHOWN else ""
    return f"{found.missing_frames:,} missing, after frame{'s' * (len(found.gaps) > 1)} {places}{more}"
