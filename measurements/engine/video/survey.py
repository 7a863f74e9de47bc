"""Everything that can be known of a video without decoding it."""

from dataclasses import dataclass, replace

import av
import numpy as np

from measurements.engine.fault import Fault
from measurements.engine.refusal import Refusal
from measurements.engine.video import limits
from measurements.engine.video.container import (
    CONTAINERS,
    choose_track,
    demuxer_name,
    header_size,
    open_container,
    select_track,
)
from measurements.engine.video.crop import Crop, read_crop
from measurements.engine.video.geometry import Geometry, read_geometry
from measurements.engine.video.held import clear_of_holds, timing_without_holds
from measurements.engine.video.packets import list_packets
from measurements.engine.video.ramps import at_usual_speed, slow_stretches, without_easing
from measurements.engine.video.rate import AGREEMENT, LEAST_SLOWING, Claim, Rate, choose_rate, read_claim
from measurements.engine.video.sample import sound_video
from measurements.engine.video.source import VideoBytes
from measurements.engine.video.table import FrameTable, tabulate
from measurements.engine.video.timing import Floats, Integers, Timing


@dataclass(frozen=True)
class Survey:
    container: str
    codec: str
    track: int
    strict: bool  # whether any complaint from the decoder can be taken for damage
    table: FrameTable
    geometry: Geometry
    rate: Rate
    times: Floats  # true seconds
    missing: Integers  # frames absent after each frame but the last
    partly_slow: bool  # has a stretch that would be read as slow motion if a rate were stated


def survey(source: VideoBytes, capture_fps: float | None = None) -> Survey:
    """Refuses what is unreadable or too large. Whether the rate will do is for the caller to check."""
    limits.check_bytes(source.size)
    try:
        return _survey_either_way(source, capture_fps)
    except Refusal as refusal:
        if refusal.cause == "unreadable":
            _check_reader()
        raise


def _check_reader() -> None:
    """FFmpeg reports a call that it dislikes as it reports a bad file, so try a sound one before blaming."""
    try:
        _survey_either_way(VideoBytes(sound_video()), None)
    except Refusal as refusal:
        cause = refusal.__cause__ or "no frame was found"
        raise Fault(f"PyAV {av.__version__} cannot read a sound video either: {cause}") from refusal


def _survey_either_way(source: VideoBytes, capture_fps: float | None) -> Survey:
    try:
        return _survey(source, capture_fps, strict=True)
    except av.FFmpegError:
        # Some cameras break the standard harmlessly in every frame. Strict decoding would show none.
        return _survey(source, capture_fps, strict=False)


def _survey(source: VideoBytes, capture_fps: float | None, strict: bool) -> Survey:
    with open_container(source) as container:
        track = select_track(container, choose_track(source, container), strict)
        limits.check_picture(*header_size(track))
        claim = read_claim({**track.metadata, **container.metadata}, capture_fps)
        tick = float(track.time_base or 0)
        demuxer = demuxer_name(container)
        if demuxer == "mov" and len(entries := track.index_entries):
            first, last = clear_of_holds(len(entries))
            _check_length(last - first, (entries[last].timestamp - entries[first].timestamp) * tick, claim)
        packets, picture = list_packets(
            container, track, strict, lambda count, ticks: _check_length(count, ticks * tick, claim)
        )
        limits.check_picture(picture.width, picture.height)
        crop = read_crop(source, container, track, Crop(0, 0, picture.width, picture.height))
        geometry = read_geometry(picture, crop, track.sample_aspect_ratio)
        codec, index = track.codec_context.codec.canonical_name, track.index
        table = tabulate(source, demuxer, track, packets, picture)
    timing = timing_without_holds(table.stamps, tick)
    rate = choose_rate(round(1 / timing.period, 6) or 1 / timing.period, claim)
    if eased := without_easing(timing, claim.fps if claim else None):
        timing = eased
        rate = Rate(1 / eased.period, claim.source if claim else "timestamps", rate.container_fps, claim)
    stretches = slow_stretches(timing)
    if stretches and claim and abs(claim.fps / rate.fps - 1) <= AGREEMENT:
        # The times now rest on the claim, so it needs checking against the picture as any other does.
        timing, rate, stretches = at_usual_speed(timing, stretches), replace(rate, source=claim.source), []
    times = _true_times(timing, rate)
    times.flags.writeable = False
    limits.check_length(len(times), 0 if rate.must_ask else float(times[-1]))
    return Survey(
        CONTAINERS[demuxer],
        codec,
        index,
        strict,
        table,
        geometry,
        rate,
        times,
        timing.missing,
        bool(stretches),
    )


def _check_length(frames: int, played: float, claim: Claim | None) -> None:
    """An early check, which refuses only what no rate stated later could bring under the limit."""
    if played > 0:
        rate = choose_rate(frames / played, claim)
        # The margin is for frames that an edit list hides; the exact check follows the scan.
        limits.check_length(frames, 0 if rate.must_ask else 0.99 * frames / rate.fps)


def _true_times(timing: Timing, rate: Rate) -> Floats:
    if timing.slots is not None:
        return timing.slots / rate.fps
    if rate.source == "timestamps":
        return timing.times
    steps = np.diff(timing.times) / timing.period
    # Some exports keep every frame and play the ends at full speed. No two were filmed closer than this.
    steps[steps <= 1.01 / LEAST_SLOWING] = 1
    return np.append(0, np.cumsum(steps / rate.fps))
