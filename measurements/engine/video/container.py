"""Open an untrusted file with FFmpeg, and find its video."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeAlias

import av
from av.container import InputContainer
from av.stream import Discard, Disposition
from av.video.stream import VideoStream

from measurements.engine.refusal import Refusal
from measurements.engine.video import limits
from measurements.engine.video.ramps import edits_change_speed
from measurements.engine.video.source import Cursor, VideoBytes
from measurements.engine.video.structure import why_unreadable

Packet: TypeAlias = "av.Packet[VideoStream]"

# FFmpeg's name for each demuxer that may run, and ours. None of them follows a link to another file.
CONTAINERS = {"mov": "MP4/MOV", "matroska": "MKV/WebM", "avi": "AVI", "mpegts": "MTS"}
DECODERS = (
    *("h264", "hevc", "vp8", "vp9", "libdav1d", "mjpeg", "mpeg2video", "mpeg4"),
    *("prores", "dnxhd", "ffv1", "huffyuv", "utvideo", "rawvideo"),
)
DECODER_GUARDS = {
    "codec_whitelist": ",".join(DECODERS),
    # Decoders count their padding too.
    "max_pixels": str((limits.MAX_LONG_SIDE + 128) * (limits.MAX_SHORT_SIDE + 128)),
}
# Otherwise some decoders paper over damage and do not flag the picture.
STRICT_DECODING = {"err_detect": "crccheck+explode"}
DEMUXER_GUARDS = {"format_whitelist": ",".join(CONTAINERS), "protocol_whitelist": "none"}
# Cameras write tags in any encoding. Before version 19, PyAV raises on those unless told not to.
LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
)
READ_BYTES = 1 << 18
PACKETS_TO_COMPARE_TRACKS = 20_000


@contextmanager
def open_container(source: VideoBytes) -> Iterator[InputContainer]:
    edits = {"ignore_editlist": "1"} if edits_change_speed(source) else {}
    try:
        container = av.open(
            Cursor(source),
            "r",
            options=DECODER_GUARDS,
            container_options=DEMUXER_GUARDS | edits,
            buffer_size=READ_BYTES,
            **LENIENT_TAGS,
        )
    except av.FFmpegError as error:
        raise Refusal("unreadable", why_unreadable(source)) from error
    with container:
        yield container


def demuxer_name(container: InputContainer) -> str:
    return container.format.name.split(",")[0]


def choose_track(source: VideoBytes, container: InputContainer) -> int:
    """The video track with the most frames, and of near equals the largest: the rest are previews."""
    covers = Disposition.attached_pic | Disposition.timed_thumbnails
    tracks = [track for track in container.streams.video if not track.disposition & covers]
    if not tracks:
        sound = "This file holds sound but no video. Use the camera's own video file."
        raise Refusal("unreadable", sound if container.streams.audio else why_unreadable(source))
    if len(tracks) == 1:
        return tracks[0].index
    with open_container(source) as again:  # counted, as headers can be wrong
        packets = read_packets(again, *again.streams.video)
        counts = Counter(packet.stream_index for packet in islice(packets, PACKETS_TO_COMPARE_TRACKS))
    enough = 0.9 * max(counts[track.index] for track in tracks)
    return max((track for track in tracks if counts[track.index] >= enough), key=_merit).index


def select_track(container: InputContainer, index: int, strict: bool) -> VideoStream:
    """Make one track ready to decode, and have the demuxer skip the others."""
    track = next(track for track in container.streams.video if track.index == index)
    if track.codec_context is None or track.codec_context.name not in DECODERS:
        name = track.codec_context.name if track.codec_context else "unknown"
        raise Refusal(
            "unreadable",
            f"This video's codec ({name}) cannot be read. Use the camera's own file, or export it as "
            "H.264 or HEVC without changing its frame rate.",
        )
    for other in container.streams:
        if other.index != index:
            other.discard = Discard.all
    track.codec_context.options = DECODER_GUARDS | (STRICT_DECODING if strict else {})
    return track


def read_packets(container: InputContainer, *tracks: VideoStream) -> Iterator[Packet]:
    """Packets that hold data, as far as the demuxer can go."""
    with suppress(av.FFmpegError):
        yield from (packet for packet in container.demux(tracks) if packet.size)


def header_size(track: VideoStream) -> tuple[int, int]:
    codec = track.codec_context
    return (codec.width, codec.height) if codec else (0, 0)


def _merit(track: VideoStream) -> tuple[int, bool]:
    return math.prod(header_size(track)), bool(track.disposition & Disposition.default)
