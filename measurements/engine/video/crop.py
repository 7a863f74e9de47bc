"""The part of the stored picture that a player shows: MP4's clean aperture, or Matroska's pixel crop.

FFmpeg reads both but leaves the cropping to its caller, and PyAV does not pass them on.
"""

import struct
from typing import NamedTuple

from av.container import InputContainer
from av.video.stream import VideoStream

from measurements.engine.video.container import demuxer_name
from measurements.engine.video.source import VideoBytes
from measurements.engine.video.structure import SEGMENT, TRACK_ENTRY, find_boxes, find_elements

SAMPLE_DESCRIPTIONS = (b"mdia", b"minf", b"stbl", b"stsd")
VISUAL_ENTRY_BYTES = 86  # the fixed fields, after which a sample entry holds boxes
TRACKS, VIDEO = 0x1654AE6B, 0xE0
VIDEO_SETTINGS = (SEGMENT, TRACKS, TRACK_ENTRY, VIDEO)
PIXEL_CROPS = (0x54CC, 0x54BB, 0x54DD, 0x54AA)  # left, top, right, bottom
SMALLEST_SIDE = 16  # pixels: a crop that leaves less is a fault in the header


class Crop(NamedTuple):
    """In pixels of the stored picture."""

    left: int
    top: int
    width: int
    height: int


def read_crop(source: VideoBytes, container: InputContainer, track: VideoStream, whole: Crop) -> Crop:
    """`whole` where the file asks for no crop, or for one that cannot be made."""
    crop = None
    if demuxer_name(container) == "mov":
        crop = _clean_aperture(source, track.id, whole)
    elif demuxer_name(container) == "matroska":
        place = [other.index for other in container.streams.video].index(track.index)
        crop = _pixel_crop(source, place, whole)
    if crop and SMALLEST_SIDE <= crop.width <= whole.width and SMALLEST_SIDE <= crop.height <= whole.height:
        # The offsets can count padding that the decoder has already taken off.
        return crop._replace(
            left=min(max(crop.left, 0), whole.width - crop.width),
            top=min(max(crop.top, 0), whole.height - crop.height),
        )
    return whole


def _clean_aperture(source: VideoBytes, track_id: int, whole: Crop) -> Crop | None:
    for track in find_boxes(source, (b"moov", b"trak"), 0, source.size):
        if _track_id(source, track) != track_id:
            continue
        for start, stop in find_boxes(source, SAMPLE_DESCRIPTIONS, *track):
            entry = start + 8  # past the version and the count
            end = min(entry + int.from_bytes(source.read(entry, 4)), stop)
            for content, _ in find_boxes(source, (b"clap",), entry + VISUAL_ENTRY_BYTES, end):
                return _centred(source.read(content, 32), whole)
    return None


def _track_id(source: VideoBytes, track: tuple[int, int]) -> int | None:
    for header, _ in find_boxes(source, (b"tkhd",), *track):
        has_long_dates = source.read(header, 1) == b"\1"
        return int.from_bytes(source.read(header + (20 if has_long_dates else 12), 4))
    return None


def _centred(aperture: bytes, whole: Crop) -> Crop | None:
    """Four fractions: the width, the height, and how far the centre lies right of and below the picture's."""
    fractions = list(struct.iter_unpack(">iI", aperture)) if len(aperture) == 32 else []
    if not fractions or not all(denominator for _, denominator in fractions):
        return None
    width, height, right, down = (numerator / denominator for numerator, denominator in fractions)
    left, top = (whole.width - width) / 2 + right, (whole.height - height) / 2 + down
    return Crop(int(left), int(top), round(width), round(height))


def _pixel_crop(source: VideoBytes, place: int, whole: Crop) -> Crop | None:
    tracks = list(find_elements(source, VIDEO_SETTINGS, 0, source.size))
    if place >= len(tracks):
        return None

    def margin(name: int) -> int:
        for start, stop in find_elements(source, (name,), *tracks[place]):
            return int.from_bytes(source.read(start, min(stop - start, 8)))
        return 0

    left, top, right, bottom = map(margin, PIXEL_CROPS)
    return Crop(left, top, whole.width - left - right, whole.height - top - bottom)
