"""How `measure` and `inspect` come by an observation: from the video, or from a saved file."""

import argparse
import hashlib
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from measurements.cli.files import check_apart, output_file, save
from measurements.cli.progress import progress_bar
from measurements.engine import VERSION
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks
from measurements.engine.setup.fields import MAX_BYTES
from measurements.engine.setup.file import read_marks
from measurements.engine.video.source import open_source
from measurements.inspection.record import inspect_unmarked
from measurements.inspection.saved import SavedObservation, read_saved, write_saved
from measurements.inspection.setups import MARK_NAMES, setup_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, nargs="?", metavar="VIDEO")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--setup",
        type=Path,
        metavar="SETUP.json",
        help="where the screen, button and character are; whatever is left out is found",
    )
    source.add_argument(
        "--observation", type=Path, metavar="FILE", help="read a saved observation; VIDEO may be left out"
    )
    parser.add_argument(
        "--save-observation",
        type=output_file(),
        metavar="FILE",
        help="save what was seen in the pixels, as gzipped JSON",
    )
    parser.add_argument(
        "--save-setup", type=output_file(), metavar="FILE", help="save the setup that was used, for --setup"
    )
    parser.add_argument(
        "--tried",
        type=output_file(".jpg", ".jpeg"),
        metavar="FILE",
        help="save a JPEG of the marks that were tried (default: after a refusal, in the temporary folder)",
    )


def check_arguments(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, written: Mapping[str, Path | None]
) -> None:
    if not (arguments.video or arguments.observation):
        parser.error("the following arguments are required: VIDEO")
    if arguments.tried and not arguments.video:
        parser.error("--tried names the file to write. Give the capture too, as VIDEO")
    read = {
        "the video": arguments.video,
        "the setup": arguments.setup,
        "the observation": arguments.observation,
    }
    asked = {
        "--save-observation": arguments.save_observation,
        "--save-setup": arguments.save_setup,
        "--tried": arguments.tried,
    }
    check_apart(parser, read, {**asked, **written})


def observed(arguments: argparse.Namespace, *, show_progress: bool = True) -> SavedObservation:
    """Holds the engine's refusal, if it made one. Raises Refusal if the setup or the saved file is bad."""
    # The arrays are small, and idle BLAS threads would take the decoder's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments.observation:
        return _read_again(arguments.observation, arguments.video)
    marks = _read_marks(arguments.setup) if arguments.setup else Marks()
    with open_source(arguments.video):  # a wrong path is no verdict on a capture, and leaves nothing to save
        pass
    sought = tuple(name for name in MARK_NAMES if getattr(marks, name) is None)
    with progress_bar("Measuring", shown=show_progress, before="Finding marks" if sought else "") as progress:
        inspection, refusal, tried = inspect_unmarked(arguments.video, marks, progress)
    refused = (refusal.cause, refusal.message) if refusal else None
    return SavedObservation(inspection, refused, VERSION, sought=sought, tried=tuple(tried))


def save_if_asked(arguments: argparse.Namespace, saved: SavedObservation) -> bool:
    """False if that failed."""
    is_saved = not arguments.save_setup or _save_setup(arguments.save_setup, saved)
    if arguments.save_observation:
        if not arguments.observation:
            saved = replace(saved, video_sha256=_sha256(arguments.video))
        is_saved &= save("observation", arguments.save_observation, lambda draft: write_saved(saved, draft))
    return is_saved


def _save_setup(path: Path, saved: SavedObservation) -> bool:
    if not saved.inspection:
        print(f"{path} was not written: no whole setup was found.", file=sys.stderr)
        return False
    text = f"{setup_text(saved.inspection.setup)}\n"
    return save("setup", path, lambda draft: draft.write_text(text, "utf-8"))


def _read_marks(path: Path) -> Marks:
    try:
        with path.open("rb") as file:
            return read_marks(file.read(MAX_BYTES + 1))
    except OSError as error:
        message = f"The setup file {path} cannot be read: {error.strerror}. Check its path."
        raise Refusal("bad_setup", message) from error


def _read_again(path: Path, video: Path | None) -> SavedObservation:
    saved = read_saved(path)
    if video and not _is_of(saved, video):
        raise Refusal("unreadable", f"{path} is an observation of another video than {video}. Give that one.")
    if saved.engine_version not in ("", VERSION):
        print(
            f"Engine {saved.engine_version} made this observation, and this is engine {VERSION}. "
            "Measuring the video again may give other figures.",
            file=sys.stderr,
        )
    return saved


def _is_of(saved: SavedObservation, video: Path) -> bool:
    if saved.video_sha256:
        return saved.video_sha256 == _sha256(video)
    from measurements.engine.video.probe import probe  # loads the decoder

    found, then = probe(video), saved.capture
    return not then or (found.frames, found.width, found.height) == (then.frames, then.width, then.height)


def _sha256(video: Path) -> str:
    digest, step = hashlib.sha256(), 1 << 20
    with open_source(video) as source:
        for position in range(0, source.size, step):
            digest.update(source.read(position, step))
    return digest.hexdigest()
