"""SVG files that stand alone, with their pictures and their credit inside them."""

import base64
import io
import math
from collections.abc import Iterable

from PIL import Image

from loops.drawing import svg
from loops.drawing.captions import with_credit
from loops.drawing.loop import Loop
from loops.drawing.shapes import Bitmap, Drawing, Shape, Text, Turned, Window
from publishing.text import number

MEDIA_TYPE = "image/svg+xml"
PRINTED_PX_PER_MM = 300 / 25.4
COUNTER_HEIGHT = 20


def diagram(drawing: Drawing, credit: str) -> bytes:
    return svg.document(with_credit(drawing, credit), credit=credit, locate=_embed)


def printed_sheet(drawing: Drawing, credit: str) -> bytes:
    # Without this a browser adds its own margins, and shrinks the sheet to fit within them.
    size = f"{number(drawing.width)}mm {number(drawing.height)}mm"
    page = svg.element("style", f"@page {{ size: {size}; margin: 0 }}")
    # No more pixels than a printer can use, so that the paper bounds the file's size whatever the drum.
    longest = math.ceil(_largest_figure(drawing.shapes) * PRINTED_PX_PER_MM)
    return svg.document(drawing, credit=credit, locate=lambda picture: _embed(picture, longest), extra=page)


def animated_svg(loop: Loop, credit: str) -> bytes:
    still = Drawing(loop.width, loop.height + COUNTER_HEIGHT, (*loop.backdrop, *loop.guides), loop.alt)
    sheet = with_credit(still, credit)
    box = ((sheet.width - loop.width) / 2, 0, loop.width, loop.height)
    count = len(loop.frames)
    groups = []
    for index, frame in enumerate(loop.frames):
        counter = Text(sheet.width / 2, loop.height + 14, f"{index + 1} / {count}", 12, "middle", "muted")
        shapes: list[Shape] = [Window(box, loop.whole, frame.shapes), counter]
        timing = svg.element(
            "animate",
            attributeName="visibility",
            calcMode="discrete",
            values="hidden;visible;hidden",
            keyTimes=f"0;{number(index / count, 8)};{number((index + 1) / count, 8)}",
            dur=f"{number(loop.seconds, 6)}s",
            repeatCount="indefinite",
        )
        # A viewer that cannot animate shows the first frame.
        visibility = "hidden" if index else "visible"
        groups.append(svg.element("g", timing + svg.markup(shapes, _embed), visibility=visibility))
    return svg.document(sheet, credit=credit, locate=_embed, extra="".join(groups))


def _largest_figure(shapes: Iterable[Shape]) -> float:
    sides = [0.0]
    for shape in shapes:
        if isinstance(shape, Window):
            sides += shape.box[2:]
        elif isinstance(shape, Turned):
            sides.append(_largest_figure(shape.shapes))
    return max(sides)


def _embed(picture: Bitmap, longest: int | None = None) -> str:
    content = picture.read()
    with Image.open(io.BytesIO(content)) as image:
        kind = image.format or "PNG"
        if longest and max(image.size) > longest:
            image.thumbnail((longest, longest))
            image.save(smaller := io.BytesIO(), kind, quality=88)
            content = smaller.getvalue()
    return f"data:image/{kind.lower()};base64,{base64.b64encode(content).decode()}"
