"""One picture of the marks that were looked for, and what became of each."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from measurements.engine.refusal import Refusal
from measurements.engine.trace import Tried
from measurements.engine.video.stills import read_stills

COLOURS = {"screen": "#50dcff", "button": "#ffd23f", "character": "#ff6fd8"}
_MOST_FRAMES = 4
_PANEL_PX = 960  # a frame's longer side
_HEADING_PX, _LETTER_PX, _GAP_PX = 32, 20, 4
_SAME_PX = 6  # outlines this close on a panel are one candidate, tried twice

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom


def draw_tried(video: Path, tried: Sequence[Tried]) -> bytes:
    """A JPEG, of the first frame alone if nothing was tried. Raises Refusal if the video has no picture."""
    stills = dict(read_stills(video, _chosen_frames(tried)))
    if not stills:
        raise Refusal("unreadable", "This video's frames are damaged. Copy it from the camera again.")
    placed: dict[int, list[Tried]] = {frame: [] for frame in stills}
    for each in tried:
        placed[min(stills, key=lambda frame: abs(frame - each.frame))].append(each)
    panels = [_panel(jpeg, frame, placed[frame]) for frame, jpeg in stills.items()]

    width, height = panels[0].size
    # About one panel wide, so that the labels can be read in a page's column.
    columns = 1 if width > height else min(len(panels), 2)
    sheet = Image.new("RGB", (columns * width, -(-len(panels) // columns) * height))
    for place, panel in enumerate(panels):
        sheet.paste(panel, (place % columns * width, place // columns * height))
    output = io.BytesIO()
    sheet.save(output, "JPEG", quality=85, subsampling=0)
    return output.getvalue()


def _chosen_frames(tried: Sequence[Tried]) -> list[int]:
    """Those with the most candidates. A screen hardly moves, so it needs no frame of its own."""
    moving = [each for each in tried if each.name != "screen"]
    counts = Counter(each.frame for each in moving or tried)
    return [frame for frame, _ in counts.most_common(_MOST_FRAMES)] or [0]


def _panel(jpeg: bytes, frame: int, tried: Sequence[Tried]) -> Image.Image:
    still = Image.open(io.BytesIO(jpeg))
    scale = _PANEL_PX / max(still.size)
    width, height = (max(round(side * scale), 1) for side in still.size)
    picture = still.resize((width, height), Image.Resampling.BICUBIC)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(_LETTER_PX)

    shown = _distinct([_scaled(each, scale) for each in sorted(tried, key=lambda each: each.frame != frame)])
    for each in shown:
        for colour, thickness in (("black", 5), (COLOURS[each.name], 3)):
            pen.line([*each.corners, each.corners[0]], colour, thickness, "curve")
    taken = [_bounds(each) for each in shown if each.name != "screen"]
    labels = []
    for each in shown:
        words = f"{each.name}: {each.verdict}"
        if each.frame != frame and each.name != "screen":
            words += f" (frame {each.frame})"
        size = (font.getlength(words) + 2 * _GAP_PX, _LETTER_PX + 2 * _GAP_PX)
        taken.append(label := _free_place(_bounds(each), size, taken, picture.size))
        pen.line([label[:2], each.corners[0]], COLOURS[each.name], 2)
        labels.append((label, words, COLOURS[each.name]))
    for label, words, colour in labels:  # last, so that no line crosses one
        pen.rectangle(label, "black", colour)
        pen.text((label[0] + _GAP_PX, (label[1] + label[3]) / 2), words, colour, font, "lm")

    panel = Image.new("RGB", (width + 2 * _GAP_PX, height + _HEADING_PX + _GAP_PX))
    panel.paste(picture, (_GAP_PX, _HEADING_PX))
    ImageDraw.Draw(panel).text((_GAP_PX, _HEADING_PX / 2), f"Frame {frame}", "white", font, "lm")
    return panel


def _scaled(tried: Tried, scale: float) -> Tried:
    return replace(tried, corners=tuple((x * scale, y * scale) for x, y in tried.corners))


def _distinct(tried: Sequence[Tried]) -> list[Tried]:
    kept: list[Tried] = []
    for each in tried:
        alike = (other for other in kept if (other.name, other.verdict) == (each.name, each.verdict))
        if not any(np.allclose(_bounds(each), _bounds(other), rtol=0, atol=_SAME_PX) for other in alike):
            kept.append(each)
    return kept


def _bounds(tried: Tried) -> Rectangle:
    xs, ys = zip(*tried.corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _free_place(
    mark: Rectangle, size: tuple[float, float], taken: Sequence[Rectangle], picture: tuple[int, int]
) -> Rectangle:
    """The row nearest to the top of `mark` in which a label covers nothing else, if there is one."""
    (width, height), step = size, size[1] + _GAP_PX
    left = max(min(mark[0], picture[0] - width), 0)
    wanted = max(min(mark[1] - step, picture[1] - height), 0)
    tops = sorted(np.arange(wanted % step, picture[1] - height + 1, step), key=lambda top: abs(top - wanted))
    places = [(left, top, left + width, top + height) for top in map(float, tops or [wanted])]
    return min(places, key=lambda place: sum(_overlap(place, other) for other in taken))


def _overlap(one: Rectangle, other: Rectangle) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
