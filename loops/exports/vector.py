"""SVG files that stand alone, with their pictures and their credit inside them."""

import base64
import io

from PIL import Image

from loops.drawing import svg
from loops.drawing.captions import with_credit
from loops.drawing.loop import Loop
from loops.drawing.shapes import Drawing, Picture, Shape, Text, Window
from publishing.text import number

MEDIA_TYPE = "image/svg+xml"
PRINTED_PX = 480  # 300 dpi across a large figure on a toy
COUNTER_HEIGHT = 20


def diagram(drawing: Drawing, credit: str) -> bytes:
    return svg.document(with_credit(drawing, credit), credit=credit, locate=_embed)


def printed_sheet(drawing: Drawing, credit: str) -> bytes:
    # Without this a browser adds its own margins, and shrinks the sheet to fit within them.
    size = f"{number(drawing.width)}mm {number(drawing.height)}mm"
    page = svg.element("style", f"@page {{ size: {size}; margin: 0 }}")
    return svg.document(
        drawing, credit=credit, locate=lambda picture: _embed(picture, PRINTED_PX), extra=page
    )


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


def _embed(picture: Picture, longest: int | None = None) -> str:
    content = picture.read()
    with Image.open(io.BytesIO(content)) as image:
        kind = image.format or "PNG"
        if longest and max(image.size) > longest:
            image.thumbnail((longest, longest))
            image.save(smaller := io.BytesIO(), kind, quality=88)
            content = smaller.getvalue()
    return f"data:image/{kind.lower()};base64,{base64.b64encode(content).decode()}"
