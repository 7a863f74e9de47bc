"""Suggest the marks for a video, for a person to confirm or drag."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2

from measurements.engine.finding.search import Search
from measurements.engine.refusal import Refusal
from measurements.engine.setup import ButtonMark, CharacterMark, Corners, Marks
from measurements.engine.video.capture import open_capture

SLOWEST_GAME_FPS = 30


@dataclass(frozen=True)
class Proposal:
    """None where nothing was found."""

    screen: Corners | None = None
    button: ButtonMark | None = None
    character: CharacterMark | None = None
    game_fps: float | None = None


def propose(
    source: Path | BinaryIO,
    *,
    capture_fps: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Proposal:
    """The first marks that fit a few seconds. Raises Refusal if the video cannot be measured at all."""
    cv2.setNumThreads(0)
    with open_capture(source, game_fps=SLOWEST_GAME_FPS, capture_fps=capture_fps) as capture:
        search, guess = Search(capture, Marks(), [], progress), None
        with suppress(Refusal):  # two characters: the person chooses
            guess = next(search.guesses(), None)
    found = guess.marks if guess else search.partial
    return Proposal(found.screen, found.button, found.character, found.game_fps)
