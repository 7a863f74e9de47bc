"""What a file's outermost structure says: whether it is whole, and what it is if not a video."""

from collections.abc import Iterator
from itertools import islice

from measurements.engine.video.source import Source

MAX_PARTS = 2_000_000  # a file of nothing but tiny boxes must not hold up a worker
TRANSPORT_PACKET_SIZES = (188, 192, 204)
FIRST_BOXES = (b"ftyp", b"mdat", b"moov", b"wide", b"free")
PICTURE_MARKS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")
PICTURE_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")
ARCHIVE_MARKS = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
PLAYLIST_MARKS = (b"#extm3u", b"ffconcat", b"[playlist]", b"<mpd", b"<asx", b"v=0")
SEND_ORIGINAL = "Use the camera's own file: MP4, MOV, MKV, WebM, AVI or MTS."


def ends_early(source: Source, container: str) -> bool:
    if container == "mpegts":
        return all(source.size % size for size in TRANSPORT_PACKET_SIZES)
    if container == "mov":
        # Phones append data of their own, which can look like a box of any length.
        boxes = islice(_boxes(source), MAX_PARTS)
        return any(end > source.size for kind, end in boxes if kind in (b"mdat", b"moof"))
    ends = _riff_ends(source) if container == "avi" else _element_ends(source)
    return any(end > source.size for end in islice(ends, MAX_PARTS))


def why_unreadable(source: Source) -> str:
    head = source.read(0, 512)
    if not head:
        return "The file is empty. Copy it from the camera again."
    if head.startswith(PICTURE_MARKS) or head[8:12] in PICTURE_BRANDS:
        return f"This is a picture, not a video. {SEND_ORIGINAL}"
    if head.startswith(ARCHIVE_MARKS):
        return "This is an archive, not a video. Unpack it and use the video inside."
    if head[4:8] in FIRST_BOXES:
        if any(kind == b"moov" and end <= source.size for kind, end in islice(_boxes(source), MAX_PARTS)):
            return "This video's index is damaged, or lists no frames. Copy it from the camera again."
        return (
            "This video was cut short before its index was written, so no frame can be found in it. "
            "Copy it from the camera again and let the copy finish. If the recording was interrupted, "
            "film it again."
        )
    if head.startswith(b"\x1aE\xdf\xa3") or head[8:12] == b"AVI ":
        return "This video is damaged or cut short before its first frame. Copy it from the camera again."
    if b"\0" not in head and any(mark in head.lower() for mark in PLAYLIST_MARKS):
        return f"This is a playlist, which names other files and holds no video. {SEND_ORIGINAL}"
    return f"This is not a video, or not of a kind that can be read. {SEND_ORIGINAL}"


def _boxes(source: Source) -> Iterator[tuple[bytes, int]]:
    """The kind and end of each top-level MP4 box."""
    position = 0
    while len(head := source.read(position, 16)) >= 8:
        length = int.from_bytes(head[:4])
        if length == 1:
            length = int.from_bytes(head[8:])
        if length < 8:  # 0 means "to the end of the file"
            return
        position += length
        yield head[4:8], position


def _riff_ends(source: Source) -> Iterator[int]:
    position = 0
    while (head := source.read(position, 8)).startswith(b"RIFF"):
        length = int.from_bytes(head[4:], "little")
        if length == 2**32 - 1:  # written to a pipe, so never filled in
            return
        yield position + 8 + length
        position += 8 + length + length % 2


def _element_ends(source: Source) -> Iterator[int]:
    """The ends of Matroska elements, looking inside those that a live recorder left without a length."""
    position = 0
    while position < source.size:
        head = source.read(position, 12).ljust(12, b"\xff")
        name_bytes = 9 - head[0].bit_length()
        if name_bytes > 4 or not head[name_bytes]:
            return
        length_bytes = 9 - head[name_bytes].bit_length()
        unknown = 2 ** (7 * length_bytes) - 1
        length = int.from_bytes(head[name_bytes : name_bytes + length_bytes]) & unknown
        position += name_bytes + length_bytes + (0 if length == unknown else length)
        yield position
        if head.startswith(b"\x18\x53\x80\x67") and length != unknown:
            return  # the segment holds the whole video
