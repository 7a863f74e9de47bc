"""Draw each jump's height curve with its events."""

from pathlib import Path

import matplotlib.figure
from matplotlib.ticker import MaxNLocator

from measurements.engine.results import Reading, Trial

SYMBOLS = {
    "Rise": ("^", "#1b7837"),
    "Apex": ("o", "#b35806"),
    "Fall": ("v", "#762a83"),
    "Landing": ("s", "#111111"),
}


def draw_heights(reading: Reading, path: Path) -> None:
    jumps = [trial for trial in reading.trials if len(trial.heights) > 1]
    figure = matplotlib.figure.Figure(figsize=(9, 5), layout="constrained")
    axes = figure.add_subplot()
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
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=150)


def _events(trial: Trial) -> dict[str, int]:
    """Frames from the rise. An event that may be any of several frames is drawn at the middle one."""
    middle = {name: (low + high) // 2 for name, (low, high) in trial.counts.items()}
    events = {"Rise": 0}
    if "rise_to_apex" in middle:
        events |= {"Apex": middle["rise_to_apex"], "Fall": middle["rise_to_apex"] + middle["apex_hold"]}
    if "air_time" in middle:
        events["Landing"] = middle["air_time"]
    return events
