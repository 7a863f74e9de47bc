"""Run the pixel stages over a video."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from measurements.engine.motion import Motion
from measurements.engine.observation import CaptureFacts, Contact, Observation, Track
from measurements.engine.pixels.ahead import read_ahead
from measurements.engine.pixels.button import ButtonSampler
from measurements.engine.pixels.cadence import Cadence
from measurements.engine.pixels.clock import Clock
from measurements.engine.pixels.pictures import Assembler, Cutting, Picture, cut_screen, marked_picture
from measurements.engine.pixels.presses import find_contacts, moves_every_frame
from measurements.engine.pixels.regions import transform
from measurements.engine.pixels.screen import Screen
from measurements.engine.pixels.tracking import Tracker
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Setup
from measurements.engine.setup_file import check_fits
from measurements.engine.video.capture import Capture, open_capture

# Frames either side of the marked one, which show how bright it would be without flicker.
FLICKER_NEIGHBOURS = 6
# A fast camera's rolling shutter takes most of a frame to read from the top row to the bottom.
READOUT_SHARE = 0.75
PROGRESS_FRAMES = 32
# The decoder runs this far ahead, which covers the burst of tracking after each of the clock's blocks.
AHEAD_FRAMES, AHEAD_BATCHES = 8, 6


def observe(
    source: Path | BinaryIO, setup: Setup, progress: Callable[[float], None] | None = None
) -> Observation:
    """Raises Refusal. `progress` is called often, with the share of the video that has been read."""
    # The decoder has every core busy, and these pictures are too small to share out.
    cv2.setNumThreads(0)
    with (
        open_capture(source, game_fps=setup.game_fps, capture_fps=setup.capture_fps) as capture,
        tempfile.TemporaryFile() as spool,
    ):
        check_fits(setup, capture.width, capture.height, len(capture.times))
        screen = Screen(capture, setup)
        tracker = Tracker(_marked_picture(capture, screen, setup), find_ledges=setup.protocol == "coyote")
        button = ButtonSampler(capture, setup.button, spool)
        clock, cadence = Clock(setup.game_fps, screen.band_depths), Cadence(setup.game_fps)
        with closing(read_ahead(_cuttings(capture, screen, button), AHEAD_FRAMES, AHEAD_BATCHES)) as cuttings:
            frames = _reporting(cuttings, len(capture.times), progress)
            for picture in Assembler(screen, clock, cadence, capture.fps).pictures(frames):
                tracker.add(picture)

        facts = CaptureFacts(
            capture.fps,
            len(capture.times),
            capture.width,
            capture.height,
            capture.rate_source,
            capture.cut_short,
        )
        padded = cadence.looks_padded()
        try:
            track = tracker.finish(clock, capture.times, cadence.check(clock, facts))
            contacts, depths = find_contacts(button, _takeoff_times(track, screen), capture.fps)
        except Refusal as refusal:
            raise _padded(capture) if padded else refusal from None
        if padded and not moves_every_frame(button, contacts):
            raise _padded(capture)

    return Observation(
        setup=setup,
        capture=facts,
        game_fps=round(1 / _period(track), 3),
        scan_seconds=clock.scan_seconds,
        screen_size=(screen.width, screen.height),
        character_size=(float(screen.character_size[0]), float(screen.character_size[1])),
        marked_depth=float(screen.character_centre[1] / screen.height),
        to_picture=tuple(screen.to_picture.ravel().tolist()),
        contacts=_on_character_clock(contacts, capture, setup),
        track=track,
        ledges=tuple(tracker.ledges.ledges),
        sightings=tuple(tracker.ledges.sightings),
        frame_times=tuple(np.round(capture.times, 5).tolist()),
        button=tuple(np.interp(np.arange(facts.frames), button.indices, 100 * depths).astype(int).tolist()),
    )


def _cuttings(capture: Capture, screen: Screen, button: ButtonSampler) -> Iterator[Cutting]:
    for frame in capture.frames():
        button.add(frame)
        yield cut_screen(screen, frame)


def _reporting(
    cuttings: Iterator[Cutting], total: int, progress: Callable[[float], None] | None
) -> Iterator[Cutting]:
    for cutting in cuttings:
        if progress and cutting.index % PROGRESS_FRAMES == 0:
            progress(cutting.index / total)
        yield cutting


def _marked_picture(capture: Capture, screen: Screen, setup: Setup) -> Picture:
    wanted = setup.character.frame
    frames = list(islice(capture.frames(max(wanted - FLICKER_NEIGHBOURS, 0)), 2 * FLICKER_NEIGHBOURS + 1))
    marked = next((frame for frame in frames if frame.index == wanted), None)
    if marked is None:
        raise Refusal("unreadable", f"Frame {wanted} of the video is damaged. Mark the character on another.")
    return marked_picture(screen, frames, marked)


def _takeoff_times(track: Track, screen: Screen) -> list[float]:
    takeoffs = Motion(track, float(screen.character_size[1])).takeoffs()
    if not takeoffs:
        raise Refusal(
            "no_character",
            "What is in the character's box is never seen to jump. Draw the box closely around the "
            "character, on a frame in which it stands still, and include a few plain standing jumps.",
        )
    return [track.time[frame] for frame in takeoffs]


def _padded(capture: Capture) -> Refusal:
    return Refusal(
        "capture_rate",
        f"This video is padded to {capture.fps:.0f} fps with repeated frames, so it was filmed at a lower "
        "rate. Phones do that in dim light: light the room brightly and film again.",
    )


def _period(track: Track) -> float:
    steps = np.diff(track.time)
    return float(steps[np.abs(steps / np.median(steps) - 1) < 0.02].mean())


def _on_character_clock(contacts: list[Contact], capture: Capture, setup: Setup) -> tuple[Contact, ...]:
    """The sensor reads the button's rows at another moment of each frame than the character's."""
    centres = [(x + w / 2, y + h / 2) for x, y, w, h in (setup.button.box, setup.character.box)]
    rows = transform(capture.to_stored, [*centres, (0, 0), (capture.width, capture.height)])[:, 1]
    later = float(READOUT_SHARE * (rows[0] - rows[1]) / abs(rows[3] - rows[2]) / capture.fps)
    return tuple(
        replace(
            contact,
            time=round(contact.time + later, 5),
            release_time=None if contact.release_time is None else round(contact.release_time + later, 5),
        )
        for contact in contacts
    )
