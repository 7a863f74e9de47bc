"""`hangtime inspect VIDEO`: a report of what the engine saw, even if it refused."""

import argparse
import os
import re
import sys
from pathlib import Path

from measurements.cli import observing
from measurements.cli.failure import NOT_SAVED, run_reporting
from measurements.cli.files import output_file, save
from measurements.cli.output import write
from measurements.cli.progress import progress_bar
from measurements.cli.tried import save_tried, tried_picture, with_picture
from measurements.engine import VERSION
from measurements.engine.refusal import Refusal
from measurements.engine.results import Reading, Result
from measurements.inspection.pictures import InspectionPictures
from measurements.inspection.saved import SavedObservation
from measurements.inspection.setups import setup_used


def main(argv: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.drawn and not arguments.video:
        parser.error("--video names the file to write. Give the capture too, as VIDEO")
    source = arguments.video or arguments.observation
    if source and os.path.isdir(arguments.output):  # noqa: PTH112 (Path.is_dir raises on a long name)
        arguments.output /= f"{source.stem}.inspect.html"
    observing.check_arguments(parser, arguments, {"the report": arguments.output, "--video": arguments.drawn})
    return run_reporting(lambda: _inspect(arguments), as_json=False, verdict="Not measured.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hangtime inspect",
        description="Write one HTML report of what Hangtime saw in a video, even one that it cannot measure.",
        epilog="Exits 0 with figures, whatever their status, 1 if a file cannot be saved, "
        "2 if the video cannot be measured, and 70 if Hangtime itself fails.",
    )
    observing.add_arguments(parser)
    parser.add_argument(
        "--output",
        type=_report_place,
        default=Path(),
        metavar="PATH",
        help="the report's file or folder (default: NAME.inspect.html in the current folder)",
    )
    parser.add_argument(
        "--video",
        dest="drawn",
        type=output_file(".mp4"),
        metavar="FILE",
        help="also write the capture with what was seen drawn on it, as MP4",
    )
    parser.add_argument(
        "--frames", type=_span, metavar="FIRST-LAST", help="show only these capture frames; all are measured"
    )
    return parser


def _report_place(text: str) -> Path:
    if os.path.isdir(text):  # noqa: PTH112
        return Path(text)
    if text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"there is no folder {text!r}")
    return output_file(".html", ".htm")(text)


def _span(text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text)
    if not found or int(found[1]) >= int(found[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a stretch of capture frames, such as 1200-2400")
    return range(int(found[1]), int(found[2]) + 1)


def _inspect(arguments: argparse.Namespace) -> int:
    saved = observing.observed(arguments)
    is_saved = observing.save_if_asked(arguments, saved)
    tried = tried_picture(arguments, saved)
    picture = save_tried(tried, arguments.tried)
    is_saved &= bool(picture or not arguments.tried)

    from measurements.engine.agreement import agree
    from measurements.engine.trials import read_trials
    from measurements.inspection.report import summary

    observation = saved.observation
    reading = read_trials(observation) if observation else None
    verdict = agree([reading]) if reading else saved.refusal
    assert verdict
    if isinstance(verdict, Result):
        write(f"Measured. {summary(verdict)}")
    if observation and saved.sought:
        write(setup_used(observation.setup, saved.sought))
    span = _within_capture(arguments.frames, saved)
    is_saved &= _write_report(arguments, saved, reading, verdict, span, tried)
    if arguments.drawn:
        is_saved &= _write_video(arguments, saved, reading, span)
    if isinstance(verdict, Refusal):
        raise with_picture(verdict, picture)
    return 0 if is_saved else NOT_SAVED


def _within_capture(span: range | None, saved: SavedObservation) -> range | None:
    capture = saved.capture
    if span is None or capture is None:
        return span
    if span.start >= capture.frames:
        print(f"--frames is ignored: this capture has frames 0 to {capture.frames - 1}.", file=sys.stderr)
        return None
    return range(span.start, min(span.stop, capture.frames))


def _write_report(
    arguments: argparse.Namespace,
    saved: SavedObservation,
    reading: Reading | None,
    verdict: Result | Refusal,
    span: range | None,
    tried: bytes | None,
) -> bool:
    from measurements.inspection.report import report_page
    from measurements.inspection.sections import EvidenceSections

    notes, pictures = [f"Written by engine {VERSION}."], InspectionPictures()
    if arguments.observation:
        made_by = f", which engine {saved.engine_version} made" if saved.engine_version else ""
        notes.append(f"It read the saved observation {arguments.observation.name}{made_by}.")
    if span and saved.inspection:
        notes.append(f"The charts, pictures and lists below are of frames {span.start} to {span.stop - 1}.")
    if not arguments.video:
        notes.append("Give the video too, to see its pictures.")
    elif saved.inspection:
        from measurements.inspection.cutting import cut_pictures

        with progress_bar("Cutting pictures") as progress:
            pictures = cut_pictures(arguments.video, saved.inspection, reading, span, progress)
    evidence = None
    if saved.inspection:
        advice = "Choose others with --frames."
        evidence = EvidenceSections(saved.inspection, reading, pictures, span=span, advice=advice).element()
    name = (arguments.video or arguments.observation).name
    page = report_page(name, saved, verdict, evidence, notes, tried)
    # A file's name need not be valid Unicode.
    if not save("report", arguments.output, lambda draft: draft.write_bytes(page.encode(errors="replace"))):
        return False
    write(f"The report is in {arguments.output}")
    return True


def _write_video(
    arguments: argparse.Namespace, saved: SavedObservation, reading: Reading | None, span: range | None
) -> bool:
    from measurements.inspection.drawn_video import write_video
    from measurements.inspection.painter import FramePainter

    if not saved.inspection:
        print(f"{arguments.drawn} was not written: there are no marks to draw.", file=sys.stderr)
        return False
    painter = FramePainter(saved.inspection, reading, saved.refusal)

    def draw(draft: Path) -> None:
        with progress_bar("Drawing") as progress:
            write_video(arguments.video, draft, painter, span, progress)

    try:
        is_saved = save("video", arguments.drawn, draw)
    except Refusal:
        print(
            f"{arguments.drawn} was not written: the capture has no such frames to draw on.", file=sys.stderr
        )
        return False
    if is_saved:
        write(f"The video is in {arguments.drawn}")
    return is_saved
