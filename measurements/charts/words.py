"""How figures, cases and findings are put to a reader."""

from dataclasses import dataclass

from measurements.engine.agreement.words import counted
from measurements.engine.results import Bounds, Figure
from measurements.snapshot import Entered, Pool, Snapshot
from publishing.text import long_date

FIGURES = {
    "input_to_rise": (
        "Input to rise",
        "From the button's contact to the first upward move, display included.",
    ),
    "anticipation": ("Anticipation", "Visible wind-up before the rise."),
    "rise_to_apex": ("Rise to apex", "From the first upward move to the top."),
    "apex_hold": ("Apex hold", "Frames at the top with no vertical change."),
    "fall_to_landing": ("Fall to landing", "From the first downward move to contact with the ground."),
    "air_time": ("Air time", "From the rise to the landing."),
    "coyote": ("Coyote window", "How long after leaving a ledge a jump is still accepted."),
    "buffer": ("Jump buffer", "How early before landing a press is still accepted."),
    "buffer_delay": (
        "Buffer delay",
        "How long a buffered jump waits after landing. With 0 it fires on landing.",
    ),
}
HEADLINES = ("input_to_rise", "rise_to_apex", "air_time", "coyote", "buffer")
STATUSES = {"exact": "Exact", "range": "Range", "open": "Open", "disagree": "Trials disagree"}
CASES = {
    "none": "No direction held",
    "into_wall": "Holding into a wall",
    "away": "Holding away from a wall",
    "changing": "Changing direction",
}
CAUSES = {
    "timestep": "The physics runs at its own rate",
    "hold_length": "The jump follows how long the button is held",
    "speed": "The figure follows the speed",
    "dropped_frames": "Frames were dropped",
    "input_jitter": "The response varies",
    "tracking": "The character was lost",
    "unknown": "The trials disagree, for no known cause",
    "discarded": "Buffered presses are discarded",
    "cut_short": "The file is cut short",
}
CHECKLIST = {"jumps": "Ten jumps", "walk_off": "A walk-off", "speeds": "Three speeds", "cases": "Four cases"}
RATE_SOURCES = {"timestamps": "from the timestamps", "tag": "from the file's tag", "stated": "as stated"}


@dataclass(frozen=True)
class Worded:
    value: str
    qualifier: str  # empty for an exact figure
    milliseconds: str
    detail: str


def word_figure(figure: Figure) -> Worded:
    if figure.discarded:
        return Worded(
            "Discarded", "", "", "Presses that are accepted with no direction held are refused here."
        )
    if figure.status == "disagree":
        counts = "; ".join(f"{frames(value)} in {counted(count, 'trial')}" for value, count in figure.values)
        return Worded(_extent(figure, "–"), "trials disagree", milliseconds(figure), counts)
    if figure.status == "open":
        return Worded(_extent(figure, " to "), "open", milliseconds(figure), figure.needs)
    qualifier = "range" if figure.status == "range" else ""
    return Worded(_extent(figure, "–"), qualifier, milliseconds(figure), figure.needs)


def in_a_line(pool: Pool) -> str:
    """The main figures for a feed or a link's preview, each with whatever qualifies it."""
    sentences = [f"Variant: {pool.variant}"] if pool.variant else []
    for name in [name for name in HEADLINES if name in pool.result.figures] or pool.result.figures:
        said, notes = word_figure(pool.result.figures[name]), caveats(pool, name)
        qualifiers = ", ".join(filter(None, [said.qualifier, *(words for words, _ in notes)]))
        sentences.append(
            f"{FIGURES[name][0]}: {said.value.lower()}{f' ({qualifiers})' if qualifiers else ''}"
        )
    return " ".join(f"{sentence}." for sentence in sentences)


def set_up(snapshot: Snapshot, pool: Pool) -> str:
    """Enough to tell one of a game's rows from another."""
    facts = (snapshot.platform, snapshot.version, f"{snapshot.game_fps:g} fps", snapshot.display)
    return " · ".join(filter(None, (*facts, snapshot.controller, snapshot.settings, pool.variant)))


def caveats(pool: Pool, name: str) -> list[tuple[str, str]]:
    """What must travel with a figure besides its status. Each comes with its term on the method page."""
    notes = []
    if lost := sum(part.discarded for part in pool.result.figures[name].parts):
        notes.append((f"discarded in {counted(lost, 'case')}", "discarded"))
    if name in pool.entered_figures:
        return [*notes, ("entered by an editor", "entered")]
    protocol = name.removesuffix("_delay") if name.startswith(("coyote", "buffer")) else "jump"
    if protocol in [run.protocol for run in pool.runs if run.by_hand]:
        notes.append(("marked by hand", "by_hand"))
    return notes


def provenance(entry: Entered) -> str:
    facts = [
        f"Entered by {entry.by or 'an editor'}",
        entry.source and f"Source: {entry.source.rstrip('.')}",
        entry.dated and f"Measured on {long_date(entry.dated)}",
        f"Trials: {', '.join(map(str, entry.trials))}" if entry.trials else "No trials were kept",
    ]
    return " ".join(f"{fact}." for fact in facts if fact)


def frames(count: int) -> str:
    return counted(count, "frame")


def span(bounds: Bounds) -> str:
    low, high = bounds
    return str(low) if low == high else f"{low}–{high}"


def frame_span(bounds: Bounds) -> str:
    return frames(bounds[0]) if bounds[0] == bounds[1] else f"{span(bounds)} frames"


def milliseconds(figure: Figure) -> str:
    if figure.min_ms is None or (figure.max_ms is None and not figure.min_ms):
        return ""
    if figure.max_ms is None:
        return f"{figure.min_ms:.0f} ms or more"
    return f"{span((round(figure.min_ms), round(figure.max_ms)))} ms"


def part_name(name: str, part: Figure) -> str:
    if name == "coyote" and part.speed is not None:
        return f"{part.label.capitalize()}, {part.speed:.2f} screen widths a second"
    return case_name(part.label)


def case_name(case: str) -> str:
    return CASES.get(case) or case[:1].upper() + case[1:].replace("_", " ")


def _extent(figure: Figure, joint: str) -> str:
    if figure.max is None:
        return f"{frames(figure.min)} or more" if figure.min else "Not known"
    if figure.min is None:
        return f"{frames(figure.max)} or fewer"
    return frames(figure.max) if figure.min == figure.max else f"{figure.min}{joint}{figure.max} frames"
