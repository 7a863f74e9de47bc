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
from measurements.engine.setup import Setup
from measurements.engine.setup.fields import MAX_BYTES
from measurements.engine.setup.file import read_setup
from measurements.engine.video.source import open_source
from measurements.inspection.record import inspect_video
from measurements.inspection.saved import SavedObservation, read_saved, write_saved


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, nargs="?", metavar="VIDEO")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--setup", type=Path, metavar="SETUP.json", help="where the screen, button and character are"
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


def check_arguments(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, written: Mapping[str, Path | None]
) -> None:
    if arguments.setup and not arguments.video:
        parser.error("the following arguments are required: VIDEO")
    read = {
        "the video": arguments.video,
        "the setup": arguments.setup,
        "the observation": arguments.observation,
    }
    check_apart(parser, read, {"--save-observation": arguments.save_observation, **written})


def observed(arguments: argparse.Namespace, *, show_progress: bool = True) -> SavedObservation:
    """Holds the engine's refusal, if it made one. Raises Refusal if the setup or the saved file is bad."""
    # The arrays are small, and idle BLAS threads would take the decoder's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments.observation:
        return _read_again(arguments.observation, arguments.video)
    setup = _read_setup(arguments.setup)
    with open_source(arguments.video):  # a wrong path is no verdict on a capture, and leaves nothing to save
        pass
    with progress_bar("Measuring", shown=show_progress) as progress:
        inspection, refusal = inspect_video(arguments.video, setup, progress)
    return SavedObservation(inspection, (refusal.cause, refusal.message) if refusal else None, VERSION)


def save_if_asked(arguments: argparse.Namespace, saved: SavedObservation) -> bool:
    """False if that failed."""
    if not arguments.save_observation:
        return True
    if arguments.setup:
        saved = replace(saved, video_sha256=_sha256(arguments.video))
    return save("observation", arguments.save_observation, lambda draft: write_saved(saved, draft))


def _read_setup(path: Path) -> Setup:
    try:
        with path.open("rb") as file:
            return read_setup(file.read(MAX_BYTES + 1))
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

    found, then = probe(video), saved.inspection.trace.capture
    return not then or (found.frames, found.width, found.height) == (then.frames, then.width, then.height)


def _sha256(video: Path) -> str:
    digest, step = hashlib.sha256(), 1 << 20
    with open_source(video) as source:
        for position in range(0, source.size, step):
            digest.update(source.read(position, step))
    return digest.hexdigest()
