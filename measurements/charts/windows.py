"""A window as a row of offsets, with accepted presses stacked above it and refused ones below."""

from collections import Counter
from dataclasses import dataclass

from measurements.charts.figures import DisplayFigure
from measurements.snapshot.values import StoredPress

CELL = 32
CELL_HEIGHT = 24
PITCH = 15  # between presses in a stack
DOT = 11


@dataclass(frozen=True)
class Cell:
    offset: int
    x: int
    zone: str  # "inside" the window, "outside" it, or "unsettled"


@dataclass(frozen=True)
class PressDot:
    """One press. With two possible offsets it spans both."""

    x: float
    y: float
    width: float
    accepted: bool
    words: str


@dataclass(frozen=True)
class WindowRow:
    width: int
    top: int
    height: int
    cells: list[Cell]
    dots: list[PressDot]
    description: str


def window_row(figure: DisplayFigure) -> WindowRow | None:
    presses = sorted((press for press in figure.presses if press.offsets), key=_narrowest_first)
    if not presses:
        return None
    offsets = [offset for press in presses for offset in press.offsets]
    first, last = min(1, *offsets), max(1, *offsets)
    tallest: dict[bool, Counter[int]] = {True: Counter(), False: Counter()}
    dots = []
    for press in presses:
        low, high = min(press.offsets), max(press.offsets)
        stacks = tallest[press.accepted]
        level = max(stacks[offset] for offset in range(low, high + 1)) + 1
        for offset in range(low, high + 1):
            stacks[offset] = level
        y = -level * PITCH if press.accepted else CELL_HEIGHT + level * PITCH - DOT
        x = (low - first) * CELL + (CELL - DOT) / 2
        dots.append(PressDot(x, y, (high - low) * CELL + DOT, press.accepted, _words(press)))
    above, below = (max(tallest[side].values(), default=0) * PITCH + 2 for side in (True, False))
    tally = Counter(dot.words for dot in dots)
    return WindowRow(
        width=(last - first + 1) * CELL,
        top=-above,
        height=above + CELL_HEIGHT + below,
        cells=[
            Cell(offset, (offset - first) * CELL, _zone(figure, offset)) for offset in range(first, last + 1)
        ],
        dots=dots,
        description="; ".join(f"{count} {words}" for words, count in tally.items()),
    )


def _narrowest_first(press: StoredPress) -> tuple[int, tuple[int, ...]]:
    return len(press.offsets), press.offsets


def _words(press: StoredPress) -> str:
    return f"{'accepted' if press.accepted else 'refused'} at {' or '.join(map(str, press.offsets))}"


def _zone(figure: DisplayFigure, offset: int) -> str:
    if offset <= (figure.min or 0):
        return "inside"
    return "outside" if figure.max is not None and offset > figure.max else "unsettled"
