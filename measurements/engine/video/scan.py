"""List a track's frames by reading its packets. Only the first picture is decoded."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import av
import numpy as np
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from measurements.engine.refusal import Refusal
from measurements.engine.video import limits
from measurements.engine.video.container import Packet, demuxer_name, read_packets
from measurements.engine.video.timing import Integers

Signature = tuple[int | None, int, int | None]

MAX_REORDER = 64  # frames: no encoder moves one further from its place, so the clock must have jumped
PACKETS_TO_FIRST_PICTURE = 5000  # many times the longest usual distance between key frames
PACKETS_BETWEEN_CHECKS = 4096


@dataclass(frozen=True)
class Key:
    """A packet at which decoding can start."""

    number: int
    seek_to: int
    signature: Signature


@dataclass(frozen=True)
class FrameTable:
    """Packets are numbered in decoding order, and frames indexed in the order shown."""

    stamps: Integers  # of each frame
    index_of: Integers  # of each packet's frame, or -1 where it shows none
    keys: tuple[Key, ...]
    counted: bool  # the stamps do not tell how the decoder reorders, so `index_of` is only near
    ends_early: bool


def signature(packet: Packet, demuxer: str) -> Signature:
    """Tells a packet from all others, after a seek too. An edit list can use the same bytes twice."""
    return packet.pos, packet.size, packet.pts if demuxer == "mov" else None


def scan(
    container: InputContainer, track: VideoStream, cut: bool, check_length: Callable[[int, int], None]
) -> tuple[FrameTable, VideoFrame]:
    """`check_length` gets the packets and ticks so far, to stop a long scan early."""
    demuxer, codec = demuxer_name(container), track.codec_context.name
    stamps, durations, shown = array("q"), array("q"), bytearray()
    keys: list[Key] = []
    first: VideoFrame | None = None
    broken, last_dts = False, None
    for number, packet in enumerate(read_packets(container, track)):
        stamp = packet.dts if demuxer == "avi" or packet.pts is None else packet.pts
        if demuxer == "mpegts" and packet.dts is not None:
            if last_dts is not None and packet.dts < last_dts:
                raise _clock_jumps()
            last_dts = packet.dts
        hidden = stamp is None or packet.is_discard or (codec == "vp8" and _is_hidden_vp8(packet))
        stamps.append(stamp or 0)
        durations.append(packet.duration or 0)
        shown.append(not hidden)
        broken = packet.is_corrupt
        if packet.is_keyframe and stamp is not None:
            seek_to = packet.dts if demuxer == "mpegts" and packet.dts is not None else stamp
            keys.append(Key(number, seek_to, signature(packet, demuxer)))
        if first is None:
            if number > PACKETS_TO_FIRST_PICTURE:
                break
            packet.pts = number
            first = _first_picture(track, packet)
        if number and number % PACKETS_BETWEEN_CHECKS == 0:
            check_length(number, stamps[-1] - stamps[0])
    first = first or _first_picture(track, None)
    if first is None or first.pts is None:
        limits.check_picture(track.width, track.height)
        message = "No frame of this video can be decoded: it is damaged, protected or cut short."
        raise Refusal("unreadable", f"{message} Copy it from the camera again.")

    is_shown = np.array(shown, dtype=bool)
    # A transport stream does not say how long its last packet should be.
    if broken or (cut and demuxer == "mpegts"):
        is_shown[-1] = False
    if first.interlaced_frame and codec == "h264" and track.codec_context.framerate and track.time_base:
        ticks_per_frame = float(1 / (track.codec_context.framerate * track.time_base))
        lengths = np.array(durations)
        is_shown[np.flatnonzero((lengths > 0) & (lengths < 0.75 * ticks_per_frame))[1::2]] = (
            False  # 2nd fields
        )
    table = _tabulate(np.array(stamps), np.flatnonzero(is_shown), first.pts, keys, track, cut or broken)
    return table, first


def _tabulate(
    stamps: Integers, shown: Integers, first: int, keys: list[Key], track: VideoStream, cut: bool
) -> FrameTable:
    counted = track.codec_context.has_b_frames and bool((np.diff(stamps[shown]) >= 0).all())
    # A recording that starts between key frames has packets that give no picture.
    shown = shown[shown >= first] if counted else shown[stamps[shown] >= stamps[first]]
    order = np.argsort(stamps[shown], kind="stable")
    if (np.abs(order - np.arange(len(order))) > MAX_REORDER).any():
        raise _clock_jumps()
    index_of = np.full(len(stamps), -1, dtype=np.int64)
    index_of[shown[order]] = np.arange(len(order))
    usable = tuple(key for key in keys if index_of[key.number] >= 0)
    return FrameTable(stamps[shown[order]], index_of, usable, counted, cut)


def _first_picture(track: VideoStream, packet: "Packet | None") -> VideoFrame | None:
    with suppress(av.FFmpegError):
        return next(iter(track.decode(packet)), None)
    return None


def _is_hidden_vp8(packet: Packet) -> bool:
    """VP8 alone keeps reference pictures that are never shown in packets of their own."""
    return not bytes(packet)[0] & 0x10


def _clock_jumps() -> Refusal:
    return Refusal(
        "unreadable",
        "This video's clock jumps, as when recordings are joined end to end or a file is damaged, so its "
        "frames cannot be timed. Use each recording on its own, as the camera wrote it.",
    )
