"""Read through a track's packets. Only the first picture is decoded."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field

import av
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from measurements.engine.refusal import Refusal
from measurements.engine.video import limits
from measurements.engine.video.container import Packet, demuxer_name, header_size, read_packets
from measurements.engine.video.held import clear_of_holds

Signature = tuple[int | None, int, int | None]

PACKETS_TO_FIRST_PICTURE = 5000  # many times the longest usual distance between key frames
PACKETS_BETWEEN_CHECKS = 4096


@dataclass(frozen=True)
class Key:
    """A packet at which decoding can start."""

    number: int
    seek_to: int
    signature: Signature


@dataclass
class PacketList:
    """In decoding order, which is how packets are numbered. Arrays, as there can be millions."""

    stamps: "array[int]" = field(default_factory=lambda: array("q"))
    durations: "array[int]" = field(default_factory=lambda: array("q"))
    positions: "array[int]" = field(default_factory=lambda: array("q"))
    sizes: "array[int]" = field(default_factory=lambda: array("q"))
    shown: bytearray = field(default_factory=bytearray)
    keys: list[Key] = field(default_factory=list)
    last_is_broken: bool = False
    clock_restarts: bool = False


def signature(packet: Packet, demuxer: str) -> Signature:
    """Tells a packet from all others, after a seek too. An edit list can use the same bytes twice."""
    return packet.pos, packet.size, packet.pts if demuxer == "mov" else None


def list_packets(
    container: InputContainer, track: VideoStream, strict: bool, check_length: Callable[[int, int], None]
) -> tuple[PacketList, VideoFrame]:
    """With the first picture, whose `pts` is its packet's number.

    `check_length` is given the packets and ticks so far, so that it can stop a long reading early.
    If `strict`, a decoder's error before the first picture is passed on.
    """
    demuxer, is_vp8 = demuxer_name(container), track.codec_context.name == "vp8"
    found = PacketList()
    first: VideoFrame | None = None
    last_dts: int | None = None
    for number, packet in enumerate(read_packets(container, track)):
        stamp = seek_to = packet.dts if demuxer == "avi" or packet.pts is None else packet.pts
        if demuxer == "mpegts" and packet.dts is not None:
            found.clock_restarts |= last_dts is not None and packet.dts < last_dts
            seek_to = last_dts = packet.dts
        found.stamps.append(stamp or 0)
        found.durations.append(packet.duration or 0)
        found.positions.append(packet.pos or 0)
        found.sizes.append(packet.size)
        found.shown.append(not (stamp is None or packet.is_discard or (is_vp8 and _is_hidden_vp8(packet))))
        found.last_is_broken = packet.is_corrupt
        if packet.is_keyframe and seek_to is not None:
            found.keys.append(Key(number, seek_to, signature(packet, demuxer)))
        if first is None:
            if number > PACKETS_TO_FIRST_PICTURE:
                break
            packet.pts = number
            first = _first_picture(track, packet, strict)
        if number and number % PACKETS_BETWEEN_CHECKS == 0:
            early, late = clear_of_holds(len(found.stamps))
            check_length(late - early, found.stamps[late] - found.stamps[early])
    first = first or _first_picture(track, None, strict)
    if first is None or first.pts is None:
        limits.check_picture(*header_size(track))
        message = "No frame of this video can be decoded: it is damaged, protected or cut short."
        raise Refusal("unreadable", f"{message} Copy it from the camera again.")
    return found, first


def _first_picture(track: VideoStream, packet: "Packet | None", strict: bool) -> VideoFrame | None:
    try:
        return next(iter(track.decode(packet)), None)
    except av.FFmpegError:
        if strict:
            raise
        return None


def _is_hidden_vp8(packet: Packet) -> bool:
    """VP8 alone keeps reference pictures that are never shown in packets of their own."""
    return not bytes(packet)[0] & 0x10
