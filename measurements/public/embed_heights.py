"""How tall an iframe must be on a page that does not run `embed.js`. These err on the tall side."""

import math
from collections.abc import Iterable, Sequence

from measurements.charts.drawing.sheet import Chart
from measurements.charts.figures import DisplayFigure
from measurements.charts.measured import MeasuredGame
from measurements.charts.motion import DisplayQuantity

# In pixels, as `frame.css` lays an embed out.
PHONE = 560  # a narrower iframe shows the narrow form
CHARACTER_WIDTH, LINE_HEIGHT = 6, 18  # of its small type
SURROUND = 70  # its padding and its credit
PADDING = 40  # at the sides of a paragraph, or above and below a table's row
FIGURE_ROW, FIGURE_WIDTH = 24, 230  # of a figure's name and value, beside which its notes go
LONGEST_MS = "1000–1000 ms"
# As `feel.css` lays the game out: all but its picture, with the buttons for touch and every fold shut.
PLAYER_SURROUND, NARROW_PLAYER_SURROUND = 440, 560

Cells = Sequence[DisplayFigure | DisplayQuantity]


def chart_height(chart: Chart, width: int) -> int:
    drawing = chart.drawn("narrow" if width < PHONE else "wide")
    return math.ceil(drawing.height * min(1, width / drawing.width)) + 2 * LINE_HEIGHT


def player_height(name: str, width: int) -> int:
    picture, surround = (3 / 4, NARROW_PLAYER_SURROUND) if width < PHONE else (9 / 16, PLAYER_SURROUND)
    return math.ceil(width * picture) + surround + _lines([_large(name)], width)


def notice_height(notice: str, width: int) -> int:
    return PADDING + LINE_HEIGHT + _lines([_large(notice)], width)


def figures_height(measured: MeasuredGame, cells: Cells, layout: str, width: int) -> int:
    heading = f"{_large(measured.game)} {measured.subtitle}, version 100"
    findings = measured.explanations([cell.name for cell in cells])
    notes = [f"{getattr(cell, 'notes', '')} {LONGEST_MS}" for cell in cells]
    if layout == "table" and width >= PHONE:
        column = width / (len(cells) + 2)
        tallest = max(_lines([text], column) for text in (heading, *notes))
        return PADDING + tallest + _lines(findings, width - PADDING)
    parts = [part for cell in cells if layout == "figure" for part in getattr(cell, "parts", ())]
    paragraphs = [heading, *findings, *(f"{part.part_title}: {part.qualified} 1000 ms" for part in parts)]
    rows = FIGURE_ROW * len(cells) + _lines(notes, width - FIGURE_WIDTH)
    return rows + _lines(paragraphs, width - PADDING) + LINE_HEIGHT * (len(paragraphs) + 5) // 4


def _large(text: str) -> str:
    """Large type takes about twice the room."""
    return text * 2


def _lines(texts: Iterable[str], room: float) -> int:
    return LINE_HEIGHT * sum(math.ceil(len(text) * CHARACTER_WIDTH / max(room, 100)) for text in texts)
