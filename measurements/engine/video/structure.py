"""What a file's outermost structure says: whether it is whole, and what it is if not a video."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from measurements.engine.video.source import VideoBytes

MAX_PARTS = 2_000_000  # a file of nothing but tiny boxes must not hold up a worker
MAX_SIBLINGS = 200  # to look through at each level of a header: far more than any editor writes
TRANSPORT_PACKET_SIZES = (188, 192, 204)
SEGMENT, CLUSTER, BLOCK_GROUP, TRACK_ENTRY = 0x18538067, 0x1F43B675, 0xA0, 0xAE
MAX_SKIPS = 0.1  # of all packets: more means a layout that is not understood here, and not damage
FIRST_BOXES = (b"ftyp", b"mdat", b"moov", b"wide", b"free")
PICTURE_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")
PICTURE_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")
ARCHIVE_SIGNATURES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
PLAYLIST_SIGNATURES = (b"#extm3u", b"ffconcat", b"[playlist]", b"<mpd", b"<asx", b"v=0")
SEND_ORIGINAL = "Use the camera's own file: MP4, MOV, MKV, WebM, AVI or MTS."


def ends_early(source: VideoBytes, container: str) -> bool:
    if container == "mpegts":
        return all(source.size % size for size in TRANSPORT_PACKET_SIZES)
    if container == "mov":
        # Phones append data of their own, which can look like a box of any length.
        return any(
            end > source.size for kind, _, end in boxes(source, 0, source.size) if kind in (b"mdat", b"moof")
        )
    ends = _riff_ends(source) if container == "avi" else _element_ends(source)
    return any(end > source.size for end in islice(ends, MAX_PARTS))


def skips(source: VideoBytes, container: str, positions: Sequence[int], sizes: Sequence[int]) -> list[int]:
    """The packets that the demuxer reached by skipping damage, which in MKV and AVI it does silently."""
    if container not in ("avi", "matroska"):
        return []
    # The bytes that a packet's position leaves out of its size, and those that lie between neighbours.
    leads, inside, between = (_chunks_lead, 0, 9) if container == "avi" else (_elements_lead, 4, 5)
    found = []
    for number in range(1, len(positions)):
        end = positions[number - 1] + inside + sizes[number - 1]
        if positions[number] > end + between and not leads(source, end, positions[number]):
            found.append(number)
    return found if len(found) <= max(MAX_SKIPS * len(positions), 2) else []


def why_unreadable(source: VideoBytes) -> str:
    head = source.read(0, 512)
    if not head:
        return "The file is empty. Copy it from the camera again."
    if head.startswith(PICTURE_SIGNATURES) or head[8:12] in PICTURE_BRANDS:
        return f"This is a picture, not a video. {SEND_ORIGINAL}"
    if head.startswith(ARCHIVE_SIGNATURES):
        return "This is an archive, not a video. Unpack it and use the video inside."
    if head[4:8] in FIRST_BOXES:
        if any(kind == b"moov" and end <= source.size for kind, _, end in boxes(source, 0, source.size)):
            return "This video's index is damaged, or lists no frames. Copy it from the camera again."
        return (
            "This video was cut short before its index was written, so no frame can be found in it. "
            "Copy it from the camera again and let the copy finish. If the recording was interrupted, "
            "film it again."
        )
    if head.startswith(b"\x1aE\xdf\xa3") or head[8:12] == b"AVI ":
        return "This video is damaged or cut short before its first frame. Copy it from the camera again."
    if b"\0" not in head and any(text in head.lower() for text in PLAYLIST_SIGNATURES):
        return f"This is a playlist, which names other files and holds no video. {SEND_ORIGINAL}"
    return f"This is not a video, or not of a kind that can be read. {SEND_ORIGINAL}"


def boxes(source: VideoBytes, position: int, stop: int) -> Iterator[tuple[bytes, int, int]]:
    """The kind of each MP4 box that begins in a span, and the start and end of its content."""
    for _ in range(MAX_PARTS):
        if position >= stop or len(head := source.read(position, 16)) < 8:
            return
        length, content = int.from_bytes(head[:4]), position + 8
        if length == 1:
            length, content = int.from_bytes(head[8:]), position + 16
        if length < 8:  # 0 means "to the end of the file"
            return
        position += length
        yield head[4:8], content, position


def find_boxes(
    source: VideoBytes, path: tuple[bytes, ...], start: int, stop: int
) -> Iterator[tuple[int, int]]:
    """The start and end of the content of each MP4 box that `path` leads to."""
    for kind, content, end in islice(boxes(source, start, stop), MAX_SIBLINGS):
        if kind == path[0]:
            yield from find_boxes(source, path[1:], content, end) if path[1:] else [(content, end)]
            if kind != b"trak":  # the only one of which there can be several
                return


def find_elements(
    source: VideoBytes, path: tuple[int, ...], start: int, stop: int
) -> Iterator[tuple[int, int]]:
    """The same for Matroska, among the elements that come before the first frame."""
    for _ in range(MAX_SIBLINGS):
        if start >= stop or not (element := _element(source, start)) or element[0] == CLUSTER:
            return
        name, content, length = element
        start = stop if length is None else min(content + length, stop)
        if name == path[0] and content <= start:
            yield from find_elements(source, path[1:], content, start) if path[1:] else [(content, start)]
            if name != TRACK_ENTRY:
                return


def _riff_ends(source: VideoBytes) -> Iterator[int]:
    position = 0
    while (head := source.read(position, 8)).startswith(b"RIFF"):
        length = int.from_bytes(head[4:], "little")
        if length == 2**32 - 1:  # written to a pipe, so never filled in
            return
        yield position + 8 + length
        position += 8 + length + length % 2


def _element_ends(source: VideoBytes) -> Iterator[int]:
    """The ends of Matroska elements, looking inside those that a live recorder left without a length."""
    position = 0
    while position < source.size and (element := _element(source, position)):
        name, start, length = element
        position = start + (length or 0)
        yield position
        if name == SEGMENT and length is not None:
            return


def _element(source: VideoBytes, position: int) -> tuple[int, int, int | None] | None:
    """A Matroska element's name, the start of its content and its length, if one begins here."""
    head = source.read(position, 12).ljust(12, b"\xff")
    name_bytes = 9 - head[0].bit_length()
    if name_bytes > 4 or not head[name_bytes]:
        return None
    length_bytes = 9 - head[name_bytes].bit_length()
    unknown = 2 ** (7 * length_bytes) - 1
    length = int.from_bytes(head[name_bytes : name_bytes + length_bytes]) & unknown
    start = position + name_bytes + length_bytes
    return int.from_bytes(head[:name_bytes]), start, None if length == unknown else length


def _elements_lead(source: VideoBytes, position: int, target: int) -> bool:
    while position < target and (element := _element(source, position)):
        name, start, length = element
        if start == target:
            return True
        position = start + (0 if name in (CLUSTER, BLOCK_GROUP) else length or 0)
    return False


def _chunks_lead(source: VideoBytes, position: int, target: int) -> bool:
    while position < target:
        position += position % 2
        head = source.read(position, 8)
        if not re.fullmatch(rb"[\w ]{4}", head[:4]):
            return False
        if position + 8 == target:
            return True
        position += 12 if head[:4] in (b"RIFF", b"LIST") else 8 + int.from_bytes(head[4:], "little")
    return False
