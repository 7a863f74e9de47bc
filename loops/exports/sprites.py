"""A sprite sheet, and the atlas that gives a game engine its cells and timing."""

import io
import json
import math

from PIL import Image

from loops.drawing.captions import NARROWEST
from loops.drawing.loop import Loop
from loops.exports.animations import png_credit
from loops.exports.frames import bare_frames, credit_band, frame_size


def sprite_sheet(loop: Loop, credit: str) -> bytes:
    """Cells run left to right from the top corner, with no padding. The credit lies beneath them."""
    width, height = frame_size(loop)
    corners = _corners(loop)
    sheet_width = max(NARROWEST, max(x for x, _ in corners) + width)
    grid_height = corners[-1][1] + height
    layout = f"{loop.timing}. Cells are {width} × {height} px."
    band = credit_band(f"{layout} {credit}", sheet_width)
    sheet = Image.new("RGBA", (sheet_width, grid_height + band.height))
    for corner, frame in zip(corners, bare_frames(loop), strict=True):
        sheet.paste(frame, corner)
    sheet.paste(band, (0, grid_height))
    chunks = png_credit(credit)
    chunks.add_itxt("Description", layout)
    sheet.save(file := io.BytesIO(), "PNG", pnginfo=chunks)
    return file.getvalue()


def sprite_atlas(loop: Loop, credit: str, *, image: str) -> bytes:
    """In the "JSON array" layout of Aseprite and TexturePacker. Durations are whole milliseconds."""
    width, height = frame_size(loop)
    frames = [
        {
            "filename": str(index + 1),
            "frame": {"x": x, "y": y, "w": width, "h": height},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": width, "h": height},
            "sourceSize": {"w": width, "h": height},
            "duration": round((index + 1) * 1000 / loop.fps) - round(index * 1000 / loop.fps),
        }
        for index, (x, y) in enumerate(_corners(loop))
    ]
    meta = {"image": image, "format": "RGBA8888", "scale": "1", "fps": loop.fps, "credit": credit}
    return json.dumps({"frames": frames, "meta": meta}, ensure_ascii=False, indent=1).encode()


def _corners(loop: Loop) -> list[tuple[int, int]]:
    width, height = frame_size(loop)
    count = len(loop.frames)
    columns = min(count, math.ceil(math.sqrt(count * height / width)))
    return [(index % columns * width, index // columns * height) for index in range(count)]
