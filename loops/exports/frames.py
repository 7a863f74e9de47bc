"""A loop's frames as pixels, within a fixed budget whatever its size."""

import math
from collections.abc import Iterator

from PIL import Image

from loops.drawing.captions import CREDIT_SIZE, MARGIN, NARROWEST, paragraph
from loops.drawing.loop import Loop
from loops.drawing.raster import paint
from loops.drawing.shapes import COLOURS, Text

PIXEL_BUDGET = 12_000_000  # over all frames
MAX_SIDE = 1280
COUNTER_HEIGHT = 22


def frame_size(loop: Loop) -> tuple[int, int]:
    # Drawings are doubled for dense screens. Pictures grow only when tiny, and by a whole number.
    wanted = max(1, NARROWEST // max(loop.width, loop.height)) if loop.is_photographic else 2
    scale = min(
        wanted,
        MAX_SIDE / max(loop.width, loop.height),
        math.sqrt(PIXEL_BUDGET / (len(loop.frames) * loop.width * loop.height)),
    )
    return max(1, int(loop.width * scale)), max(1, int(loop.height * scale))


def bare_frames(loop: Loop) -> Iterator[Image.Image]:
    """On a clear ground."""
    size, smooth = frame_size(loop), not loop.is_photographic
    backdrop = paint((*loop.backdrop, *loop.guides), loop.whole, size, smooth=smooth)
    for frame in loop.frames:
        yield Image.alpha_composite(backdrop, paint(frame.shapes, loop.whole, size, smooth=smooth))


def credit_band(credit: str, width: int) -> Image.Image:
    lines = paragraph(credit, MARGIN, MARGIN / 2, width - 2 * MARGIN, CREDIT_SIZE)
    size = (width, math.ceil(lines[-1].y + MARGIN))
    paper = Image.new("RGBA", size, COLOURS["paper"])
    return Image.alpha_composite(paper, paint(lines, (0, 0, *size), size))


def credited_frames(loop: Loop, credit: str) -> list[Image.Image]:
    """Each frame over its number and the credit. The number also stops encoders merging held frames."""
    frame_width, frame_height = frame_size(loop)
    width = _even(max(frame_width, NARROWEST))
    band = credit_band(credit, width)
    sheet = Image.new("RGB", (width, _even(frame_height + COUNTER_HEIGHT + band.height)), COLOURS["paper"])
    sheet.paste(band, (0, frame_height + COUNTER_HEIGHT))
    frames = []
    for count, picture in enumerate(bare_frames(loop), 1):
        counter = Text(width / 2, 17, f"{count} / {len(loop.frames)}", 13, "middle")
        numbered = paint([counter], (0, 0, width, COUNTER_HEIGHT), (width, COUNTER_HEIGHT))
        frame = sheet.copy()
        frame.paste(picture, ((width - frame_width) // 2, 0), picture)
        frame.paste(numbered, (0, frame_height), numbered)
        frames.append(frame)
    return frames


def _even(length: int) -> int:
    """H.264 stores colour for each 2 × 2 block."""
    return length + length % 2
