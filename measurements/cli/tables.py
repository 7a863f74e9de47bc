"""A measured video as tables for a terminal."""

import io
import shutil
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from measurements.engine.agreement.words import counted, spoken
from measurements.engine.observation import Observation
from measurements.engine.results import Bounds, Figure, Reading, Result, Trial


def as_text(observation: Observation, reading: Reading, result: Result) -> str:
    text = io.StringIO()
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 80), 110)
    console = Console(file=text, width=width, markup=False, emoji=False, highlight=False)
    capture = observation.capture
    console.print(
        f"{capture.frames:,} frames at {capture.fps:.2f} fps, of a game at {reading.game_fps:.2f} fps."
    )
    numbered = list(enumerate(reading.trials, 1))
    if jumps := [_jump_row(number, trial) for number, trial in numbered if trial.kind == "jump"]:
        headings = ("Jump", "Input", "Rise", "Apex", "Fall", "Landing", "Response ms", "Air time")
        console.print(_table(headings, jumps))
    if presses := [
        _press_row(number, trial) for number, trial in numbered if trial.kind in ("coyote", "buffer")
    ]:
        console.print(_table(("Press", "Input", "Offset", "Outcome", "Screen widths/s"), presses))
    console.print("Events are capture frames, counted from 0. Offsets and figures are game frames.")
    for number, trial in numbered:
        if trial.note:
            console.print(f"Trial {number}: {trial.note}")

    rows = []
    for name, figure in result.figures.items():
        rows.append(_figure_row(spoken(name).capitalize(), figure))
        rows += [
            _figure_row(f"  {spoken(part.label)}", part) for part in figure.parts if len(figure.parts) > 1
        ]
    console.print(_table(("Figure", "Frames", "ms", "Status", "Trials"), rows))
    for name, figure in result.figures.items():
        if remark := _remark(figure):
            console.print(f"{spoken(name).capitalize()}: {remark}")
    for finding in result.findings:
        console.print(f"\nFinding ({finding.cause}): {finding.message}")
        for line in finding.evidence:
            console.print(f"  {line}")
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())


def _table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="right" if at else "left")
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    return table


def _span(bounds: Bounds | None) -> str:
    return "" if bounds is None else "–".join(dict.fromkeys(map(str, bounds)))


def _jump_row(number: int, trial: Trial) -> tuple[object, ...]:
    response = None if trial.response_ms is None else f"{trial.response_ms:.1f}"
    events = (trial.input, trial.rise, trial.apex, trial.fall, trial.landing)
    return number, *events, response, _span(trial.counts.get("air_time"))


def _press_row(number: int, trial: Trial) -> tuple[object, ...]:
    outcome = {True: "accepted", False: "refused", None: "not known"}[trial.accepted]
    offsets = _span((trial.offsets[0], trial.offsets[-1]) if trial.offsets else None)
    return number, trial.input, offsets, outcome, None if trial.speed is None else f"{trial.speed:.2f}"


def _figure_row(name: str, figure: Figure) -> tuple[object, ...]:
    def extent(least: float | None, most: float | None) -> str:
        if least is None:
            return ""
        return f"{least:.0f} or more" if most is None else _span((round(least), round(most)))

    return (
        name,
        extent(figure.min, figure.max),
        extent(figure.min_ms, figure.max_ms),
        figure.status,
        figure.trials,
    )


def _remark(figure: Figure) -> str:
    values = "; ".join(f"{value} in {counted(count, 'trial')}" for value, count in figure.values)
    seen = f"Seen on camera, with no allowance for delay: {_span(figure.seen_on_camera)}."
    return " ".join(filter(None, (values and f"{values}.", figure.needs, figure.seen_on_camera and seen)))
