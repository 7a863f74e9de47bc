"""Say whether a video can be measured, without decoding it."""

import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from measurements.engine.refusal import Refusal
from measurements.engine.video.container import CONTAINERS, demuxer_name, header_size, open_container
from measurements.engine.video.rate import check_rate, show_fps
from measurements.engine.video.report import Gap, Probe
from measurements.engine.video.source import VideoBytes, open_source
from measurements.engine.video.survey import Survey, survey

GAPS_LISTED = 100


def probe(
    source: Path | BinaryIO, *, capture_fps: float | None = None, game_fps: float | None = None
) -> Probe:
    """Raises Refusal only for what is not a readable video, or for a `capture_fps` that is no rate."""
    with open_source(source) as opened:
        try:
            video = survey(opened, capture_fps)
        except Refusal as refusal:
            if refusal.cause != "too_large":
                raise
            return _from_header(opened, refusal)
    found = _describe(video)
    try:
        check_rate(video.rate, game_fps)
    except Refusal as refusal:
        return replace(found, usable=False, cause=refusal.cause, message=refusal.message)
    return found


def _describe(video: Survey) -> Probe:
    width, height = video.geometry.shown
    gaps = np.flatnonzero(video.missing)[:GAPS_LISTED]
    return Probe(
        usable=True,
        cause=None,
        message=_verdict(video),
        needs_rate=video.rate.must_ask,
        frames=len(video.times),
        width=width,
        height=height,
        rotation=video.geometry.rotation,
        mirrored=video.geometry.mirrored,
        container=video.container,
        codec=video.codec,
        container_fps=round(video.rate.container_fps, 3),
        capture_fps=round(video.rate.fps, 3),
        rate_source=video.rate.source,
        duration=round(float(video.times[-1]) + 1 / video.rate.fps, 6),
        gaps=tuple(Gap(int(at), round(float(video.times[at]), 6), int(video.missing[at])) for at in gaps),
        missing_frames=int(video.missing.sum()),
        cut_short=video.table.ends_early,
    )


def _verdict(video: Survey) -> str:
    rate = video.rate
    if rate.source == "timestamps":
        parts = [f"Filmed at {show_fps(rate.fps)} fps, which is fast enough."]
    else:
        by = "by its tag" if rate.source == "tag" else "as stated"
        played = f"at {show_fps(rate.container_fps)}" if rate.fps > rate.container_fps else "slowly in part"
        parts = [
            f"Slow motion: filmed at {show_fps(rate.fps)} fps {by}, and played {played}. "
            "Measuring checks that rate against the game's picture."
        ]
    if missing := int(video.missing.sum()):
        count = "1 frame is" if missing == 1 else f"{missing:,} frames are"
        parts.append(f"{count} missing, and an event that falls in a gap may be left open.")
    if video.partly_slow:
        parts.append("If that is a stretch of slow motion, state the rate at which it was filmed.")
    if video.table.ends_early:
        parts.append("The file is cut short, so only its whole trials count. Copy it again to get the rest.")
    return " ".join(parts)


def _from_header(source: VideoBytes, refusal: Refusal) -> Probe:
    """A file past the limits is not read through, so it is described by its header, and by 0 elsewhere."""
    found = Probe(
        usable=False,
        cause=refusal.cause,
        message=refusal.message,
        needs_rate=False,
        frames=0,
        width=0,
        height=0,
        rotation=0,
        mirrored=False,
        container="",
        codec="",
        container_fps=0.0,
        capture_fps=0.0,
        rate_source="timestamps",
        duration=0.0,
        gaps=(),
        missing_frames=0,
        cut_short=False,
    )
    with suppress(Refusal), open_container(source) as container:
        if tracks := [track for track in container.streams.video if track.codec_context]:
            track = max(tracks, key=lambda track: math.prod(header_size(track)))
            width, height = header_size(track)
            return replace(
                found,
                frames=track.frames,
                width=width,
                height=height,
                container=CONTAINERS[demuxer_name(container)],
                codec=track.codec_context.codec.canonical_name,
                container_fps=round(float(track.average_rate or 0), 3),
            )
    return found
