"""A chart of anything against capture frames.

The lines stretch to the page's width and the words do not, so one drawing suits a phone and a desk.
It has classes and no styles, as the site's content security policy demands.
"""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from measurements.engine.arrays import Array
from measurements.inspection.markup import tag

COLUMNS = 1000  # however long the capture, no line has more than two points in each
_LABEL_ROW_PX, _AXIS_PX, _LABEL_ROWS = 13, 20, 3


class FrameChart:
    def __init__(self, span: range, low: float, high: float, *, height: int = 110) -> None:
        self._first, self._last = span.start, max(span.stop - 1, span.start + 1)
        self._low, self._high, self._height = low, high if high > low else low + 1, height
        self._behind: list[Element] = []
        self._shapes: list[Element] = []
        self._labels: list[tuple[float, str]] = []
        self._levels: list[tuple[float, str]] = []

    def line(self, frames: ArrayLike, values: ArrayLike, kind: str) -> None:
        """It breaks at NaN. Where points crowd, each column keeps its least and its greatest."""
        x, y = self._within(frames, values)
        if len(x) > 2 * COLUMNS:
            starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
            x = np.repeat(x[starts], 2)
            y = np.column_stack([np.fmin.reduceat(y, starts), np.fmax.reduceat(y, starts)]).ravel()
        is_known = ~np.isnan(y)
        moves = np.where(np.append(False, is_known[:-1]), "L", "M")
        points = zip(moves[is_known], x[is_known], y[is_known], strict=True)
        self._path(self._shapes, kind, (f"{move}{across:.0f} {down:.1f}" for move, across, down in points))

    def bars(self, frames: ArrayLike, lows: ArrayLike, highs: ArrayLike, kind: str) -> None:
        """An upright stroke at each frame. With round ends, one of no length is a dot."""
        (x, bottoms), (_, tops) = self._within(frames, lows), self._within(frames, highs)
        strokes = zip(x, bottoms, tops, strict=True)
        self._path(self._shapes, kind, (f"M{at:.0f} {bottom:.1f}V{top:.1f}" for at, bottom, top in strokes))

    def bands(self, stretches: Iterable[tuple[float, float]], kind: str) -> None:
        covered = np.zeros(COLUMNS, bool)
        for start, end in stretches:
            if end >= self._first and start <= self._last:
                left, right = np.clip(np.round(self._x((start, end))), 0, COLUMNS).astype(int)
                covered[min(left, COLUMNS - 2) : max(right, left + 2)] = True
        edges = np.flatnonzero(np.diff(covered, prepend=False, append=False)).reshape(-1, 2)
        self._path(self._behind, kind, (f"M{a} 0H{b}V{self._height}H{a}z" for a, b in edges))

    def rules(self, frames: Iterable[float], kind: str, label: str = "") -> None:
        columns = sorted({round(float(self._x(at))) for at in frames if self._first <= at <= self._last})
        self._path(self._behind, kind, (f"M{x} 0V{self._height}" for x in columns))
        self._labels += [(100 * x / COLUMNS, label) for x in columns if label]

    def level(self, value: float, label: str) -> None:
        y = float(self._y(value))
        self._path(self._behind, "level", [f"M0 {y:.1f}H{COLUMNS}"])
        self._levels.append((y, label))

    def figure(self, title: str, key: dict[str, str]) -> Element:
        """`key` says what each kind of line is. A kind that was never drawn is left out of it."""
        top = _LABEL_ROW_PX * min(len(self._labels), _LABEL_ROWS) + 2
        shapes = [*self._behind, *self._shapes]
        plot = tag(
            "svg",
            *shapes,
            y=top,
            width="100%",
            height=self._height,
            viewBox=f"0 0 {COLUMNS} {self._height}",
            preserveAspectRatio="none",
        )
        words = [tag("text", label, x=-5, y=f"{top + y + 4:.0f}", class_="end") for y, label in self._levels]
        for place, (share, label) in enumerate(sorted(self._labels)):
            words.append(_centred(label, share, _LABEL_ROW_PX * (place % _LABEL_ROWS + 1) - 3))
        bottom = top + self._height
        for frame in self._ticks():
            share = 100 * float(self._x(frame)) / COLUMNS
            words.append(tag("line", x1=f"{share:.1f}%", x2=f"{share:.1f}%", y1=bottom, y2=bottom + 4))
            words.append(_centred(str(frame), share, bottom + _AXIS_PX - 4))
        ground = tag("rect", y=top, width="100%", height=self._height, class_="ground")
        drawn = {shape.get("class") for shape in shapes}
        entries = [tag("span", _swatch(kind), meaning) for kind, meaning in key.items() if kind in drawn]
        return tag(
            "figure",
            tag("figcaption", title),
            tag("svg", ground, plot, *words, height=bottom + _AXIS_PX, role="img", aria_label=title),
            tag("p", *entries, tag("span", "Capture frame", class_="axis-name"), class_="key"),
            class_="frame-chart",
        )

    def _x(self, frames: ArrayLike) -> Array:
        return np.asarray((np.asarray(frames, float) - self._first) * COLUMNS / (self._last - self._first))

    def _y(self, values: ArrayLike) -> Array:
        shares = np.clip((np.asarray(values, float) - self._low) / (self._high - self._low), 0, 1)
        return np.asarray(self._height - 6 - shares * (self._height - 12))

    def _within(self, frames: ArrayLike, values: ArrayLike) -> tuple[Array, Array]:
        x = self._x(frames)
        inside = (x >= 0) & (x <= COLUMNS)
        return x[inside], self._y(values)[inside]

    def _path(self, layer: list[Element], kind: str, pieces: Iterable[str]) -> None:
        if path := "".join(pieces):
            layer.append(tag("path", d=path, class_=kind))

    def _ticks(self) -> range:
        rough = max((self._last - self._first) / 5, 1)
        power = 10 ** int(math.log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        return range(math.ceil(self._first / step) * step, self._last + 1, step)


def _centred(text: str, share: float, y: int) -> Element:
    return tag("text", text, x=f"{share:.1f}%", y=y, class_="end" if share > 95 else "middle")


def _swatch(kind: str) -> Element:
    shape = "M2 1H16V11H2z" if "band" in kind else "M2 6H16"
    if "rule" in kind:
        shape = "M9 0V12"
    elif "dot" in kind:
        shape = "M9 6V6"
    return tag("svg", tag("path", d=shape, class_=kind), width=18, height=12, aria_hidden="true")
