"""Decode a surveyed video from any frame."""

import os
from bisect import bisect_right
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain

import av
from av.codec.codec import Capabilities
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from measurements.engine.refusal import Refusal
from measurements.engine.video.container import (
    Packet,
    demuxer_name,
    open_container,
    read_packets,
    select_track,
)
from measurements.engine.video.numbering import Numbered, by_counting, by_timestamp
from measurements.engine.video.packets import Key, signature
from measurements.engine.video.source import VideoBytes
from measurements.engine.video.survey import Survey
from measurements.engine.video.table import FrameTable

# Key frames to step back on each try. Some files flag frames as key that cannot be decoded alone.
RUN_UPS = (0, 1, 8)
# Frames in flight keep the cores busy while this thread is studying one. FFmpeg advises at most 16.
_THREADS = min((os.cpu_count() or 1) + 4, 16)


def decode(source: VideoBytes, video: Survey, start: int = 0) -> Generator[Numbered, None, None]:
    """The sound pictures from frame `start` on, each with its index."""
    table = video.table
    if start >= len(table.stamps):
        return
    nearest = bisect_right(table.keys, start, key=lambda key: table.index_of[key.number]) - 1
    for run_up in RUN_UPS:
        place = nearest - run_up
        key = table.keys[place] if place >= 0 and table.index_of[table.keys[place].number] else None
        with closing(_decode_from(source, video, key)) as pictures:
            wanted = (numbered for numbered in pictures if numbered[0] >= start)
            first = next(wanted, None)
            if (first and first[0] == start) or key is None or run_up == RUN_UPS[-1]:
                if first:
                    yield first
                    del first
                    yield from wanted
                return


def _decode_from(source: VideoBytes, video: Survey, key: Key | None) -> Generator[Numbered, None, None]:
    table = video.table
    size = video.geometry.stored_width, video.geometry.stored_height
    number = by_counting if table.counted else by_timestamp
    for seek in (True, False) if key else (False,):
        with open_container(source) as container:
            track = select_track(container, video.track, video.strict)
            packets = _packets_from(container, track, key, seek)
            if packets is None:
                continue
            expected = int(table.index_of[key.number]) if key else 0
            for index, picture in number(_sound_pictures(track, packets, table), table, expected):
                if (picture.width, picture.height) != size:
                    raise Refusal(
                        "unreadable",
                        f"The picture changes size at frame {index}, so the marks cannot hold throughout. "
                        "Use one recording, as the camera wrote it.",
                    )
                yield index, picture
            return


def _packets_from(
    container: InputContainer, track: VideoStream, key: Key | None, seek: bool
) -> Iterator[tuple[int, Packet]] | None:
    """Numbered packets from `key` on, or None if a seek overshot it."""
    if key is None:
        return enumerate(read_packets(container, track))
    if seek:
        try:
            container.seek(key.seek_to, stream=track)
        except av.FFmpegError:
            return None
    packets, demuxer = read_packets(container, track), demuxer_name(container)
    for packet in packets:
        if signature(packet, demuxer) == key.signature:
            return enumerate(chain([packet], packets), key.number)
        if seek and (packet.pos or 0) > (key.signature[0] or 0):
            break
    return None


def _sound_pictures(
    track: VideoStream, packets: Iterator[tuple[int, Packet]], table: FrameTable
) -> Iterator[Numbered]:
    """Pictures with their packets' numbers. After an error, the decoder starts afresh at a key frame."""
    codec = track.codec_context
    codec.thread_type, codec.thread_count = "AUTO", _THREADS
    codec.open(strict=False)
    # With a frame to each thread, an error comes to light some packets after its cause.
    lag = codec.thread_count - 1 if codec.codec.capabilities & Capabilities.frame_threads else 0
    recent: deque[tuple[int, Packet]] = deque(maxlen=lag)
    again: deque[tuple[int, Packet]] = deque()
    started_at, needs_key = -1, False
    while numbered := again.popleft() if again else next(packets, None):
        number, packet = numbered
        if packet.is_corrupt or number in table.damaged or number >= len(table.index_of):
            continue
        if needs_key:
            if not packet.is_keyframe or number <= started_at:
                continue
            started_at, needs_key = number, False
        packet.pts = number  # comes back on the picture, whatever the file's own stamps are worth
        recent.append(numbered)
        try:
            yield from _sound(codec.decode(packet))
        except av.FFmpegError:
            codec.flush_buffers()
            again.extendleft(reversed(recent))
            recent.clear()
            needs_key = True
    with suppress(av.FFmpegError):
        yield from _sound(codec.decode(None))


def _sound(pictures: list[VideoFrame]) -> list[Numbered]:
    return [
        (picture.pts, picture) for picture in pictures if picture.pts is not None and not picture.is_corrupt
    ]
