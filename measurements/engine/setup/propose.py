"""Suggest the marks for a video, for a person to confirm or drag."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from measurements.engine.setup import ButtonMark, CharacterMark, Point
from measurements.engine.setup.proposals.button import find_button
from measurements.engine.setup.proposals.character import find_character
from measurements.engine.setup.proposals.rate import find_rate
from measurements.engine.setup.proposals.response import find_responder
from measurements.engine.setup.proposals.sample import take_sample
from measurements.engine.setup.proposals.screen import find_screen
from measurements.engine.video.capture import open_capture

SLOWEST_GAME_FPS = 30


@dataclass(frozen=True)
class Proposal:
    """None where nothing was found."""

    screen: tuple[Point, Point, Point, Point] | None = None
    button: ButtonMark | None = None
    character: CharacterMark | None = None
    game_fps: float | None = None


def propose(source: Path | BinaryIO, *, capture_fps: float | None = None) -> Proposal:
    """Looks at the first few seconds. Raises Refusal if the video cannot be measured at all."""
    cv2.setNumThreads(0)
    with open_capture(source, game_fps=SLOWEST_GAME_FPS, capture_fps=capture_fps) as capture:
        sample = take_sample(capture)
    corners = find_screen(sample) if sample else None
    if sample is None or corners is None:
        return Proposal()
    on_screen = cv2.fillConvexPoly(
        np.zeros(sample.size[::-1], np.uint8), np.round(corners).astype(np.int32), (1,)
    )
    first, second, third, fourth = (sample.point(corner) for corner in corners)
    button = find_button(sample, on_screen)
    character = find_character(
        sample, on_screen, find_responder(sample, on_screen, button) if button else None
    )
    rate = find_rate(sample, on_screen, capture.fps)
    return Proposal((first, second, third, fourth), button, character, rate)
