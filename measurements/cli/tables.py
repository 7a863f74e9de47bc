"""A measured video as tables for a terminal."""

import io
import shutil
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from measurements.engine.agreement.words import display_name
from measurements.engine.observation import Observation, Rejection
from measurements.engine.results import Reading, Result, Trial
from measurements.inspection.wording import FIGURE_HEADINGS, figure_remarks, figure_rows, span


def as_text(observation: Observation, reading: Reading, result: Result) -> str:
    text = io.StringIO()
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 80), 110)
    console = Console(file=text, width=width, markup=False, emoji=False, highlight=False)
    capture = observation.capture
    console.print(
        f"{capture.frames:,} frames at {capture.fps:.2f} fps, of a game at {reading.game_fps:.2f} fps."
    )
    if reading.display:
        console.print(f"The game was shown on {display_name(reading.display)}.")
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
    for press in reading.play:
        console.print(f"Press at frame {press.input}, set aside: {press.note}")
    for reason, frames in _by_reason(reading.rejected).items():
        console.print(f"Movement at frame{'s' * (len(frames) > 1)} {', '.join(frames)}, rejected: {reason}")

    console.print(_table(FIGURE_HEADINGS, figure_rows(result)))
    for remark in figure_remarks(result):
        console.print(remark)
    for finding in result.findings:
        console.print(f"\nFinding ({finding.cause}): {finding.message}")
        for line in finding.evidence:
            console.print(f"  {line}")
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())


def _by_reason(rejected: Iterable[Rejection]) -> dict[str, list[str]]:
    frames: dict[str, list[str]] = {}
    for movement in rejected:
        frames.setdefault(movement.reason, []).append(str(movement.frame))
    return frames


def _table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="right" if at else "left")
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    return table


def _jump_row(number: int, trial: Trial) -> tuple[object, ...]:
    response = None if trial.response_ms is None else f"{trial.response_ms:.1f}"
    events = (trial.input, trial.rise, trial.apex, trial.fall, trial.landing)
    return number, *events, response, span(trial.counts.get("air_time"))


def _press_row(number: int, trial: Trial) -> tuple[object, ...]:
    outcome = {True: "accepted", False: "refused", None: "not known"}[trial.accepted]
    offsets = span((trial.offsets[0], trial.offsets[-1]) if trial.offsets else None)
    return number, trial.input, offsets, outcome, None if trial.speed is None else f"{trial.speed:.2f}"
