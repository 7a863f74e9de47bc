"""Save the picture of the marks that were tried."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from measurements.cli.failure import PicturedRefusal
from measurements.cli.files import save
from measurements.engine.refusal import Refusal
from measurements.inspection.saved import SavedObservation


def tried_picture(arguments: argparse.Namespace, saved: SavedObservation) -> bytes | None:
    """A JPEG, if it was asked for or helps to explain a refusal."""
    refusal = saved.refusal
    # A file that is refused before the search has nothing to show.
    explains = refusal and saved.sought and (saved.tried or refusal.cause in ("no_character", "no_input"))
    if not arguments.video or not (explains or (arguments.tried and not refusal)):
        return None
    from measurements.inspection.tried import draw_tried  # loads the decoder

    try:
        return draw_tried(arguments.video, saved.tried)
    except Refusal as undrawn:
        print(f"There is no picture of what was tried. {undrawn.message}", file=sys.stderr)
        return None


def save_tried(jpeg: bytes | None, path: Path | None) -> Path | None:
    """Where it was saved: at `path`, or else in a new temporary file."""
    if jpeg is None:
        return None
    if path:
        return path if save("picture", path, lambda draft: draft.write_bytes(jpeg)) else None
    try:
        descriptor, name = tempfile.mkstemp(".jpg", "hangtime-tried-")
        with os.fdopen(descriptor, "wb") as file:
            file.write(jpeg)
    except OSError as error:
        print(f"The picture was not saved to the temporary folder: {error.strerror}.", file=sys.stderr)
        return None
    return Path(name)


def with_picture(refusal: Refusal, picture: Path | None) -> Refusal:
    return PicturedRefusal(refusal, picture) if picture else refusal
