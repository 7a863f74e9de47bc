"""Words set beneath a drawing, so that a file still carries its credit once it leaves the site."""

import textwrap
from dataclasses import replace

from loops.drawing.shapes import Drawing, Ink, Rectangle, Shape, Text, Window
from publishing.text import one_line

MARGIN = 12
CREDIT_SIZE = 11
NARROWEST = 400  # or a credit would run to many lines
LEADING = 1.35
# A generous width for the average letter, as a share of the type size: the reader's font is unknown.
LETTER_WIDTH = 0.58


def paragraph(words: str, x: float, top: float, width: float, size: float, ink: Ink = "muted") -> list[Text]:
    lines = textwrap.wrap(one_line(words), int(width / size / LETTER_WIDTH), break_on_hyphens=False)
    return [Text(x, top + size + row * size * LEADING, line, size, ink=ink) for row, line in enumerate(lines)]


def with_credit(drawing: Drawing, credit: str) -> Drawing:
    width = max(drawing.width, NARROWEST)
    lines = paragraph(credit, MARGIN, drawing.height + MARGIN / 2, width - 2 * MARGIN, CREDIT_SIZE)
    height = lines[-1].y + MARGIN
    size = (drawing.width, drawing.height)
    centred = Window(((width - drawing.width) / 2, 0, *size), (0, 0, *size), drawing.shapes)
    shapes: list[Shape] = [Rectangle((0, 0, width, height), "paper"), centred, *lines]
    return replace(drawing, width=width, height=height, shapes=shapes)
