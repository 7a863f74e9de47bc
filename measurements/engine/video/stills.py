"""Single frames as JPEG, the way a player shows them."""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import BinaryIO

from av.video.frame import VideoFrame
from PIL import Image

from measurements.engine.refusal import Refusal
from measurements.engine.video.decode import decode
from measurements.engine.video.geometry import Geometry
from measurements.engine.video.numbering import Numbered
from measurements.engine.video.source import open_source
from measurements.engine.video.survey import survey
from measurements.engine.video.tones import to_rgb

QUALITY = 90
SEEK_BEYOND = 240  # frames: a seek decodes from a key frame, and those are about this far apart
TURNS = {90: Image.Transpose.ROTATE_90, 180: Image.Transpose.ROTATE_180, 270: Image.Transpose.ROTATE_270}


def read_still(source: Path | BinaryIO, index: int, *, max_width: int | None = None) -> bytes:
    """Frame `index`, at any capture rate. Raises Refusal if there is no such frame or it is damaged."""
    for _, still in read_stills(source, [index], max_width=max_width):
        return still
    raise Refusal("unreadable", f"Frame {index} is damaged. Choose another, or copy the video again.")


def read_stills(
    source: Path | BinaryIO, indices: Iterable[int], *, max_width: int | None = None, quality: int = QUALITY
) -> Iterator[tuple[int, bytes]]:
    """Several frames from one reading of the file, in rising order. Damaged ones are left out."""
    if max_width is not None and max_width < 1:
        raise ValueError("max_width must be at least 1")
    with open_source(source) as opened, ExitStack() as decoding:
        video = survey(opened)
        wanted = sorted(set(indices))
        last = len(video.times) - 1
        if outside := [index for index in wanted if not 0 <= index <= last]:
            raise Refusal("bad_setup", f"There is no frame {outside[0]}: this video has frames 0 to {last}.")
        current: Numbered | None = None
        for index in wanted:
            if current is None or index - current[0] > SEEK_BEYOND:
                decoding.close()
                pictures = decoding.enter_context(closing(decode(opened, video, index)))
                current = next(pictures, None)
            while current and current[0] < index:
                current = next(pictures, None)
            if current is None:
                return
            if current[0] == index:
                yield index, _jpeg(current[1], video.geometry, max_width, quality)


def _jpeg(picture: VideoFrame, geometry: Geometry, max_width: int | None, quality: int) -> bytes:
    shown_width = geometry.shown[0]
    scale = min(max_width or shown_width, shown_width) / shown_width
    width, height = (max(round(side * scale), 1) for side in geometry.stretched)
    crop = geometry.crop
    if (crop.width, crop.height) == (picture.width, picture.height):
        image = Image.fromarray(to_rgb(picture, width, height))  # scaling before converting is quicker
    else:
        image = Image.fromarray(to_rgb(picture, picture.width, picture.height))
        image = image.crop((crop.left, crop.top, crop.left + crop.width, crop.top + crop.height))
        image = image.resize((width, height), Image.Resampling.BICUBIC)
    if geometry.rotation:
        image = image.transpose(TURNS[geometry.rotation])
    if geometry.mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    output = io.BytesIO()
    image.save(output, "JPEG", quality=quality, subsampling=0)
    return output.getvalue()
