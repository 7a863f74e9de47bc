"""SVG for the drawings that a page repeats many times, where a template's loops would be most of its time.

Only numbers and the program's own words go in, so nothing needs escaping.
"""

from typing import Protocol

from django.utils.safestring import SafeString

from measurements.charts.timeline import Stretch
from measurements.charts.windows import CELL, CELL_HEIGHT, DOT, WindowRow


class Stretches(Protocol):
    sure: Stretch | None
    possible: Stretch | None


def window_shapes(row: WindowRow) -> SafeString:
    cells = (
        f'<g class="cell {cell.zone}" transform="translate({cell.x})">'
        f'<rect x="1" width="{CELL - 2}" height="{CELL_HEIGHT}" rx="2"/>'
        f'<text x="{CELL / 2}" y="16.5">{cell.offset:d}</text></g>'
        for cell in row.cells
    )
    dots = (
        f'<rect class="press {"accepted" if dot.accepted else "refused"}" x="{dot.x}" y="{dot.y}" '
        f'width="{dot.width}" height="{DOT}" rx="{DOT / 2}"><title>{dot.words.capitalize()}</title></rect>'
        for dot in row.dots
    )
    return SafeString("".join((*cells, *dots)))


def bar_shapes(bar: Stretches, ticks: list[tuple[float, str]]) -> SafeString:
    grid = (
        f'<line class="{"zero" if label == "0" else "grid"}" x1="{x}%" x2="{x}%" y2="100%"/>'
        for x, label in ticks
    )
    stretches = {"possible": None if bar.possible == bar.sure else bar.possible, "sure": bar.sure}
    boxes = (
        f'<rect class="{kind}" x="{stretch[0]}%" width="{stretch[1]}%" y="25%" height="50%"/>'
        for kind, stretch in stretches.items()
        if stretch
    )
    return SafeString(f'<svg class="bar" aria-hidden="true">{"".join((*grid, *boxes))}</svg>')
