"""Draw a run: each jump's height curve, each window's presses, and what goes with them in words."""

import textwrap
from collections import Counter
from pathlib import Path

import matplotlib.figure
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from measurements.engine.agreement.words import counted
from measurements.engine.results import Figure, Reading, Result, Trial
from measurements.inspection import wording

WINDOWS = {
    "coyote": ("Coyote window", "Game frames after leaving the ledge"),
    "buffer": ("Jump buffer", "Game frames before the landing"),
}
OUTCOMES = {True: ("Accepted", "o", "#1b7837"), False: ("Refused", "x", "#b2182b")}
_WIDTH, _CURVES, _WINDOW, _LINE = 9, 5, 2.6, 0.18  # inches: of the figure, and the height of each part
_LETTERS = 125  # in a line of the notes
SYMBOLS = {
    "Rise": ("^", "#1b7837"),
    "Apex": ("o", "#b35806"),
    "Fall": ("v", "#762a83"),
    "Landing": ("s", "#111111"),
}


def draw_plot(reading: Reading, result: Result, motion_remark: str, path: Path) -> None:
    jumps = [trial for trial in reading.trials if len(trial.heights) > 1]
    windows = [name for name in WINDOWS if name in result.figures]
    notes = _notes(reading, result, motion_remark)
    heights: dict[str, float] = {"jumps": _CURVES} if jumps or not windows else {}
    heights |= dict.fromkeys(windows, _WINDOW) | ({"notes": _LINE * (len(notes) + 1)} if notes else {})
    figure = matplotlib.figure.Figure(figsize=(_WIDTH, sum(heights.values())), layout="constrained")
    parts = figure.subfigures(len(heights), squeeze=False, height_ratios=list(heights.values()))
    for name, part in zip(heights, parts.flat, strict=True):
        if name == "notes":
            part.text(0.02, 0.5, "\n".join(notes), va="center", fontsize=9, linespacing=1.3, parse_math=False)
            continue
        axes = part.add_subplot()
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        if name == "jumps":
            _draw_heights(axes, jumps)
        else:
            trials = [trial for trial in reading.trials if trial.kind == name]
            _draw_window(axes, name, result.figures[name], trials)
    figure.savefig(path, dpi=150)


def _notes(reading: Reading, result: Result, motion_remark: str) -> list[str]:
    motion = wording.motion_rows(result)
    notes = [f"{name}: {least} to {most} {unit}." for name, least, most, unit, _ in motion]
    notes.append(motion_remark)
    for name, figure in result.figures.items():
        notes += wording.remarks_on(name, figure) if name in WINDOWS else []
    for note, count in Counter(press.note for press in reading.play).items():
        notes.append(f"{counted(count, 'press', 'presses')} set aside: {note}")
    return [line for note in notes for line in textwrap.wrap(note, _LETTERS, subsequent_indent="    ")]


def _draw_window(axes: Axes, name: str, window: Figure, trials: list[Trial]) -> None:
    """A row for each press, in order. One with several possible offsets has a mark at each."""
    title, measure = WINDOWS[name]
    for accepted, (label, marker, colour) in OUTCOMES.items():
        rows = [(row, each.offsets) for row, each in enumerate(trials, 1) if each.accepted is accepted]
        for row, offsets in rows:
            axes.plot(offsets, [row] * len(offsets), color=colour, linewidth=1)
        across = [offset for _, offsets in rows for offset in offsets]
        down = [row for row, offsets in rows for _ in offsets]
        axes.scatter(across, down, 20, marker=marker, color=colour, label=label)
    placed = [offset for trial in trials if trial.accepted is not None for offset in trial.offsets]
    axes.set_xlim(min([0, *placed]) - 0.5, max([0, *placed]) + 1.5)
    axes.set_ylim(len(trials) + 0.9, 0.1)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    count = wording.extent(window.min, window.max)
    axes.set_title(f"{title}, in frames: {count or 'not known'} ({window.status})")
    axes.set_xlabel(measure)
    axes.set_ylabel("Press")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _draw_heights(axes: Axes, jumps: list[Trial]) -> None:
    places: dict[str, list[tuple[int, float]]] = {name: [] for name in SYMBOLS}
    for trial in jumps:
        axes.plot(range(-1, len(trial.heights) - 1), trial.heights, color="#2166ac", alpha=0.45, linewidth=1)
        for name, frame in _events(trial).items():
            places[name].append((frame, trial.heights[min(frame + 1, len(trial.heights) - 1)]))
    for name, (marker, colour) in SYMBOLS.items():
        frames, heights = [place[0] for place in places[name]], [place[1] for place in places[name]]
        axes.scatter(
            frames, heights, marker=marker, facecolors="none", edgecolors=colour, label=name, zorder=3
        )
    axes.set_title(f"One line for each of {len(jumps)} jumps" if jumps else "No plain jump was found")
    axes.set_xlabel("Game frames from the rise")
    axes.set_ylabel("Height, in heights of the character")
    axes.legend(frameon=False)


def _events(trial: Trial) -> dict[str, int]:
    """Frames from the rise. An event that may be any of several frames is drawn at the middle one."""
    middle = {name: (low + high) // 2 for name, (low, high) in trial.counts.items()}
    events = {"Rise": 0}
    if "rise_to_apex" in middle:
        events |= {"Apex": middle["rise_to_apex"], "Fall": middle["rise_to_apex"] + middle["apex_hold"]}
    if "air_time" in middle:
        events["Landing"] = middle["air_time"]
    return events
