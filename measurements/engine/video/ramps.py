"""Exports that keep their frames and change speed by timestamps or by an edit list."""

import struct
from dataclasses import replace

import numpy as np

from measurements.engine.video.source import VideoBytes
from measurements.engine.video.structure import FIRST_BOXES, find_boxes
from measurements.engine.video.timing import Timing

PLAYING_FPS = (23, 61)  # exports play slow motion at a screen's rate, and no fast camera sinks to it
SHORTEST_STRETCH = 48  # frames: more long steps in a row than a struggling camera makes
EASE_BLOCK = 6  # steps: enough to even out the rounding of coarse stamps
MAX_EASE_JITTER = 0.3  # of a step: rounding to 1/600 s moves one of 240 fps by a fifth
EASE_SPEEDS = 5  # to a doubling; an ease passes through at least as many
EDIT_LIST = (b"moov", b"trak", b"edts", b"elst")
MAX_EDITS = 1000  # to look through: far more than any editor writes


def slow_stretches(timing: Timing) -> list[slice]:
    """Runs of steps that look like gaps beside the usual step, but follow each other as playback does."""
    steps = np.diff(timing.times)
    edges = np.flatnonzero(np.diff(timing.missing > 0, prepend=False, append=False)).reshape(-1, 2)
    runs = (slice(start, stop) for start, stop in edges[edges[:, 1] - edges[:, 0] >= SHORTEST_STRETCH])
    return [run for run in runs if PLAYING_FPS[0] <= 1 / np.median(steps[run]) <= PLAYING_FPS[1]]


def at_usual_speed(timing: Timing, stretches: list[slice]) -> Timing:
    """As if those stretches played at the same speed as the rest."""
    steps, missing = np.diff(timing.times), timing.missing.copy()
    for stretch in stretches:
        missing[stretch] = np.maximum(np.round(steps[stretch] / np.median(steps[stretch])) - 1, 0)
    slots = np.append(0.0, np.cumsum(missing + 1))
    return replace(timing, times=slots * timing.period, missing=missing, slots=slots)


def without_easing(timing: Timing, claim_fps: float | None) -> Timing | None:
    """An export that eases into slow motion by its stamps has kept every frame.

    None if there is no such ease. A camera that falters drops whole frames, and never slows so smoothly.
    """
    steps = np.diff(timing.times)
    if len(steps) < 2 * SHORTEST_STRETCH:
        return None
    local = np.convolve(
        np.pad(steps, EASE_BLOCK // 2, "reflect"), np.ones(EASE_BLOCK + 1) / (EASE_BLOCK + 1), "valid"
    )
    fastest, slowest = np.sort(local)[[EASE_BLOCK, -SHORTEST_STRETCH]]
    is_smooth = np.abs(steps - local) < MAX_EASE_JITTER * local
    between = is_smooth & (local > 1.25 * fastest) & (local < 0.8 * slowest)
    # Stamps that leap from one speed to the other pass through few values, and stay on none but whole ones.
    speeds = np.unique(np.round(EASE_SPEEDS * np.log2(steps[between] / fastest)))
    if (
        between.sum() < EASE_BLOCK
        or len(speeds) < EASE_SPEEDS
        or not PLAYING_FPS[0] <= 1 / slowest <= PLAYING_FPS[1]
    ):
        return None
    period = 1 / claim_fps if claim_fps else float(steps[local < 1.1 * fastest].mean())
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(steps, 2, "reflect"), 5)
    ratios = steps / np.median(windows, axis=1)
    missing = np.where(ratios > 1.75, np.round(ratios) - 1, 0).astype(np.int64)
    slots = np.append(0.0, np.cumsum(missing + 1))
    return Timing(slots * period, period, missing, slots)


def edits_change_speed(source: VideoBytes) -> bool:
    """FFmpeg plays every edit at full speed, so it overruns a slow one and then shows frames again."""
    if source.read(4, 4) not in FIRST_BOXES:
        return False
    return any(len(_speeds(source, *span)) > 1 for span in find_boxes(source, EDIT_LIST, 0, source.size))


def _speeds(source: VideoBytes, start: int, stop: int) -> set[int]:
    edit = struct.Struct(">QqI" if source.read(start, 1) == b"\1" else ">IiI")
    data = source.read(start + 8, min(max(stop - start - 8, 0), MAX_EDITS * edit.size))
    edits = edit.iter_unpack(data[: len(data) - len(data) % edit.size])
    return {speed for _, media_time, speed in edits if media_time >= 0}  # the rest are empty edits
