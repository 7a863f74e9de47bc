"""Run the pixel stages over a video."""

import math
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.button.contacts import ButtonReading, find_presses
from measurements.engine.events.motion import Motion
from measurements.engine.finding.answers import choose_button
from measurements.engine.observation import CaptureFacts, Filming, Observation, Rejection, Track
from measurements.engine.refusal import Refusal
from measurements.engine.screen.clock import Beat
from measurements.engine.screen.display import name_display
from measurements.engine.screen.height import measure_height
from measurements.engine.setup import ButtonMark, Setup
from measurements.engine.setup.file import check_fits
from measurements.engine.timing import marked_delay, on_character_clock, time_faults, timed_track
from measurements.engine.trace import BeatTrace, Trace
from measurements.engine.tracking.ledges import LedgeFinder
from measurements.engine.video.capture import Capture, open_capture
from measurements.engine.video.regions import transform
from measurements.engine.watch import Watch

_WHITE = 232  # video's white is 235, and noise scatters it


def observe(
    source: Path | BinaryIO,
    setup: Setup,
    progress: Callable[[float], None] | None = None,
    trace: Trace | None = None,
    other_buttons: Sequence[ButtonMark] = (),
) -> Observation:
    """Raises Refusal, and fills `trace` either way. `progress` gets the share of the video that is read.

    If one of `other_buttons` reads better than the setup's, the observation's setup has that one.
    """
    # The decoder has every core busy, and these pictures are too small to share out.
    cv2.setNumThreads(0)
    trace = trace or Trace()
    with (
        open_capture(source, game_fps=setup.game_fps, capture_fps=setup.capture_fps) as capture,
        ExitStack() as files,
    ):
        trace.capture, trace.frame_times = _facts(capture), tuple(np.round(capture.times, 5).tolist())
        check_fits(setup, capture.width, capture.height, len(capture.times))
        trace.setup = setup
        spools = {
            mark: files.enter_context(tempfile.TemporaryFile()) for mark in (setup.button, *other_buttons)
        }
        watch = Watch(capture, setup, spools)
        to_picture = np.linalg.inv(capture.to_stored)
        trace.outline = tuple(
            (x, y) for x, y in transform(to_picture, watch.screen.outline).round(1).tolist()
        )
        try:
            beat, track, ledges = _see_screen(watch, capture, progress, trace)
            button, presses = _see_button(watch, capture, track, beat, trace)
        except Refusal as refusal:
            raise _padded(capture) if watch.assembler.looks_padded() else refusal from None
        if watch.assembler.looks_padded() and not presses.moves_every_frame:
            raise _padded(capture)

    screen = watch.screen
    top, bottom = beat.scan.delays(screen, np.array([(screen.width / 2, row) for row in (0, screen.height)]))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (screen.width, screen.height) - 0.5
    return Observation(
        setup=replace(setup, button=button),
        capture=_facts(capture),
        game_fps=round(1 / _period(track, beat), 3),
        scan_seconds=round(float(bottom - top), 5),
        screen_size=(screen.width, screen.height),
        character_size=(float(screen.character_size[0]), float(screen.character_size[1])),
        marked_depth=float(screen.character_centre[1] / screen.height),
        to_picture=tuple(
            cv2.getPerspectiveTransform(square.astype(np.float32), np.array(setup.screen, np.float32))
            .ravel()
            .tolist()
        ),
        contacts=trace.contacts,
        track=track,
        ledges=tuple(ledges.ledges),
        sightings=tuple(ledges.sightings),
        frame_times=trace.frame_times,
        button=trace.button,
        display=trace.display,
        filming=trace.filming,
        time_faults=trace.time_faults,
        rejected=tuple(trace.rejected),
        shared_doubt=round(presses.shared_doubt, 5),
        marked_delay=round(marked_delay(watch, beat), 5),
        screen_height=measure_height(watch.marked_picture),
    )


def _see_screen(
    watch: Watch, capture: Capture, progress: Callable[[float], None] | None, trace: Trace
) -> tuple[Beat, Track, LedgeFinder]:
    tracker = watch.run(progress)
    assembler, screen = watch.assembler, watch.screen
    trace.capture, trace.camera, trace.filming = (
        _facts(capture),
        watch.camera.path(),
        _filming(watch, capture),
    )
    if len(tracker.ticks) < 3:
        raise Refusal(
            "no_character", "This video is too short to hold a jump. Film ten plain standing jumps."
        )
    beat = assembler.clock.finish()
    trace.beat = BeatTrace(beat.nominal_period, _whole(beat.activity), _whole(beat.on_beat))
    trace.character_size = (float(screen.character_size[0]), float(screen.character_size[1]))
    trace.track = timed_track(watch, tracker, beat, capture.times, np.zeros(1, bool))
    off_cadence = assembler.cadence.check(
        beat,
        trace.capture,
        moves_every_frame=Motion(trace.track, trace.character_size[1]).moves_every_frame(),
        is_uneven=assembler.holds.is_uneven,
    )
    if off_cadence.any():
        trace.track = timed_track(watch, tracker, beat, capture.times, off_cadence)
    trace.display = name_display(assembler.flicker.kind, beat, assembler.holds)
    trace.time_faults = time_faults(beat, capture.times, capture.fps)
    if trace.display.kind == "variable" and len(beat.slips) > 1:
        raise Refusal(
            "bad_setup",
            "This display shows each frame when it is ready, and not on a beat, so its frames cannot be "
            "counted. Turn variable refresh (G-Sync, FreeSync, VRR) off, and film again.",
        )
    return beat, trace.track, tracker.ledges


def _see_button(
    watch: Watch, capture: Capture, track: Track, beat: Beat, trace: Trace
) -> tuple[ButtonMark, ButtonReading]:
    takeoffs = Motion(track, float(watch.screen.character_size[1])).takeoffs()
    trace.takeoffs = tuple(track.shown[frame] for frame in takeoffs)
    times = [track.time[frame] for frame in takeoffs]
    reads = (
        (mark, find_presses(sampler, mark.indicator == "light", times, capture.fps))
        for mark, sampler in watch.buttons.items()
    )
    mark, presses = choose_button(reads, times, beat.period)
    watch.button, is_lamp = watch.buttons[mark], mark.indicator == "light"
    trace.setup = trace.setup and replace(trace.setup, button=mark)
    depths = np.interp(np.arange(len(capture.times)), watch.button.indices, presses.depths)
    trace.button = _whole(100 * np.clip(depths, 0, 1))
    trace.contacts = on_character_clock(presses.contacts, watch, beat)
    trace.rejected += [Rejection(frame, reason) for frame, reason in presses.rejected]
    if not takeoffs:
        raise Refusal(
            "no_character",
            "What is in the character's box is never seen to jump. Draw the box closely around the "
            "character, on a frame in which it stands still, and include a few plain standing jumps.",
        )
    if not presses.contacts:
        raise Refusal(
            "no_input",
            f"Nothing in the button's box {'lights up' if is_lamp else 'is pressed'} before the character "
            "jumps. Draw the box around the jump button (or its lamp), check that travel or light is chosen "
            "rightly, and film so that the finger leaves the button in view.",
        )
    if trace.filming:
        trace.filming = replace(
            trace.filming, button_blur_px=round(presses.blur_px, 1), is_cap_hidden=presses.is_cap_hidden
        )
    return mark, presses


def _facts(capture: Capture) -> CaptureFacts:
    return CaptureFacts(
        capture.fps, len(capture.times), capture.width, capture.height, capture.rate_source, capture.cut_short
    )


def _filming(watch: Watch, capture: Capture) -> Filming:
    screen, exposure, box = watch.screen, watch.assembler.exposure, watch.character_box
    darkest, brightest = np.quantile(box, [0.02, 0.98])
    return Filming(
        character_px=round(float(screen.character_size[1]) * screen.factor, 1),
        clipped=round(float((box >= _WHITE).mean()), 2),
        contrast=round(float(brightest - darkest), 1),
        movement_px=round(watch.camera.movement(screen.outline.mean(0), capture.fps), 1),
        # A grey level is about the root of the light.
        exposure_stops=round(2 * math.log2(exposure.brightest / exposure.darkest), 2),
        distortion=screen.lens.distortion,
    )


def _padded(capture: Capture) -> Refusal:
    return Refusal(
        "capture_rate",
        f"This file is padded to {capture.fps:.0f} fps with repeated frames, so it was filmed at a lower "
        "rate. Phones do that in dim light: light the room brightly and film again.",
    )


def _period(track: Track, beat: Beat) -> float:
    steps = np.diff(track.time)
    usual = steps[np.abs(steps / beat.period - 1) < 0.02]
    return float(usual.mean()) if len(usual) else beat.period


def _whole(values: Array) -> tuple[int, ...]:
    return tuple(np.round(values).astype(int).tolist())
