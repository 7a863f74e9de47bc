"""Which packets give the frames that a player shows, and in what order."""

from dataclasses import dataclass

import numpy as np
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from measurements.engine.refusal import Refusal
from measurements.engine.video import structure
from measurements.engine.video.packets import Key, PacketList
from measurements.engine.video.source import VideoBytes
from measurements.engine.video.timing import Integers

MAX_REORDER = 64  # frames: no encoder moves one further from its place, so the clock must have jumped
MAX_REPEATED_STAMPS = 0.1  # of all frames: more than a muxer's slips, so the stamps are not times


@dataclass(frozen=True)
class FrameTable:
    """Packets are numbered in decoding order, and frames indexed in the order shown."""

    stamps: Integers  # of each frame
    index_of: Integers  # of each packet's frame, or -1 where it shows none
    keys: tuple[Key, ...]
    damaged: frozenset[int]  # packets that the container shows to be unsound
    counted: bool  # the stamps do not tell how the decoder reorders, so `index_of` is only near
    ends_early: bool


def tabulate(
    source: VideoBytes, demuxer: str, track: VideoStream, packets: PacketList, first: VideoFrame
) -> FrameTable:
    """Refuses a video whose stamps cannot be times."""
    stamps, is_shown = np.array(packets.stamps), np.array(packets.shown, dtype=bool)
    cut = packets.last_is_broken or structure.ends_early(source, demuxer) or _index_overruns(source, track)
    # A transport stream does not say how long its last packet should be.
    if packets.last_is_broken or (cut and demuxer == "mpegts"):
        is_shown[-1] = False
    skips = structure.skips(source, demuxer, packets.positions, packets.sizes)
    if skips and demuxer == "avi":  # AVI times frames by counting them, so the rest would be mistimed
        is_shown[skips[0] - 1 :], cut = False, True
    if first.interlaced_frame:
        is_shown[_second_fields(track, packets)] = False

    shown = np.flatnonzero(is_shown)
    counted = track.codec_context.has_b_frames and bool((np.diff(stamps[shown]) >= 0).all())
    # A recording that starts between key frames has packets that give no picture.
    shown = shown[stamps[shown] >= stamps[first.pts or 0]]
    order = np.argsort(stamps[shown], kind="stable")
    jumps = packets.clock_restarts or bool((np.abs(order - np.arange(len(order))) > MAX_REORDER).any())
    _check_stamps(stamps[shown[order]], jumps, cut)
    index_of = np.full(len(stamps), -1, dtype=np.int64)
    index_of[shown[order]] = np.arange(len(order))
    keys = tuple(key for key in packets.keys if index_of[key.number] >= 0)
    damaged = {number - 1 for number in skips} | (set(skips) - {key.number for key in keys})
    return FrameTable(stamps[shown[order]], index_of, keys, frozenset(damaged), counted, cut)


def _index_overruns(source: VideoBytes, track: VideoStream) -> bool:
    entries = track.index_entries
    return len(entries) > 0 and entries[-1].pos + entries[-1].size > source.size


def _second_fields(track: VideoStream, packets: PacketList) -> Integers:
    """Interlaced H.264 can give each field a packet, and two of them make one frame."""
    codec = track.codec_context
    if codec.name != "h264" or not codec.framerate or not track.time_base:
        return np.array([], dtype=np.int64)
    frames = np.array(packets.durations) * float(codec.framerate * track.time_base)
    return np.flatnonzero(np.isclose(frames, 0.5, atol=0.25))[1::2]


def _check_stamps(stamps: Integers, jumps: bool, cut: bool) -> None:
    if jumps:
        raise Refusal(
            "unreadable",
            "This video's clock jumps, as when recordings are joined end to end or a file is damaged, so "
            "its frames cannot be timed. Use each recording on its own, as the camera wrote it.",
        )
    if len(stamps) < 2:
        what = "This video is cut short at its start" if cut else "This file holds a single picture"
        raise Refusal("unreadable", f"{what}. Use the whole recording, as the camera wrote it.")
    if np.mean(np.diff(stamps) == 0) > MAX_REPEATED_STAMPS:
        raise Refusal(
            "unreadable",
            "Many frames of this video share a timestamp, so they cannot be timed. "
            "Use the camera's own file, not a converted copy.",
        )
