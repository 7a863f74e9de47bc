"""A measured jump's loop and its arc. A plain box stands for the character, whose art is not ours."""

import math

from loops.drawing.loop import Loop, LoopFrame
from loops.drawing.shapes import Drawing, Ellipse, Ink, Line, Rectangle, Shape, Text
from loops.motion.jump import Arc
from publishing.text import number

WIDTH, TALLEST, MARGIN = 200, 340, 14
BOX_WIDTH = 0.6  # of its height
TALLEST_BOX = 72
PLOT = (56, 40, 480, 260)
MAX_TICKS = 12


def jump_loop(arc: Arc, *, title: str, ink: Ink) -> Loop:
    tall = min(TALLEST_BOX, (TALLEST - 2 * MARGIN) / (arc.peak + 1))
    floor = MARGIN + round((arc.peak + 1) * tall)
    bottom = floor + MARGIN
    wide = tall * BOX_WIDTH
    cell = max(wide, 20) + MARGIN
    labels = {0: "ground", arc.top: "top"}
    frames = tuple(
        LoopFrame(
            (Rectangle(((WIDTH - wide) / 2, floor - (height + 1) * tall, wide, tall), ink),),
            labels.get(index, ""),
            ((WIDTH - cell) / 2, 0, cell, bottom),
        )
        for index, height in enumerate(arc.heights)
    )
    alt = f"{title}: a box rises {number(arc.peak)} times its own height and lands again."
    ground = Line([(0, floor + 1), (WIDTH, floor + 1)], width=2)
    return Loop(title, alt, arc.fps, WIDTH, bottom, frames, (ground,))


def arcs(measured: Arc, *, annotated: bool = True) -> Drawing:
    """Height against frames: a dot for each measured frame, over the line of free fall."""
    left, top, width, height = PLOT
    steps, floor = len(measured.heights), top + height

    def at(index: int, level: float) -> tuple[float, float]:
        return left + index / steps * width, floor - level / measured.peak * height

    dot = min(4, width / steps / 2)
    shapes: list[Shape] = [
        Line([(left, floor), (left + width, floor)], width=2),
        Line([at(*point) for point in enumerate((*measured.free_fall().heights, 0))], "second", 2),
        *(Ellipse(*at(*point), dot, dot, "accent") for point in enumerate(measured.heights)),
    ]
    alt = (
        f"Height in each of {steps} frames, as dots, over the curve of free fall. "
        f"The jump is highest in frame {measured.top + 1}, at {number(measured.peak)} character heights."
    )
    if not annotated:
        return Drawing(width + 2 * left, floor + top, shapes, alt)
    halfway = floor - height / 2
    ticks = range(0, steps, math.ceil(steps / MAX_TICKS))
    levels = (0, measured.peak / 2, measured.peak)
    shapes += [
        Line([(left, halfway), (left + width, halfway)], "ink", 1, dashed=True),
        *(Text(left - 10, at(0, level)[1] + 5, number(level), 14, "end", "muted") for level in levels),
        *(Text(at(index, 0)[0], floor + 22, str(index + 1), 14, "middle", "muted") for index in ticks),
        Text(left + width / 2, floor + 44, "Frame", 14, "middle", "muted"),
        Text(4, 18, "Character heights", 14, ink="muted"),
        Text(left + width - 100, 18, "● Measured", 14, "end", "accent", bold=True),
        Text(left + width, 18, "— Free fall", 14, "end", "second", bold=True),
    ]
    return Drawing(left + width + MARGIN, floor + 54, shapes, alt)
