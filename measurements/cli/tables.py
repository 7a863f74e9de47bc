"""A measured video as tables for a terminal."""

import io
import shutil
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from measurements.engine.agreement.words import display_name
from measurements.engine.results import Reading, Result, Trial
from measurements.inspection import wording
from measurements.inspection.saved import SavedObservation
from measurements.inspection.setups import setup_used


def as_text(saved: SavedObservation, reading: Reading, result: Result) -> str:
    observation = saved.observation
    assert observation
    text = io.StringIO()
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 80), 110)
    console = Console(file=text, width=width, markup=False, emoji=False, highlight=False)
    capture = observation.capture
    console.print(
        f"{capture.frames:,} frames at {capture.fps:.2f} fps, of a game at {reading.game_fps:.2f} fps."
    )
    if reading.display:
        console.print(f"The game was shown on {display_name(reading.display)}.")
    # Unwrapped, so that it can be copied.
    console.print(f"\n{setup_used(observation.setup, saved.sought)}", soft_wrap=True)
    numbered = list(enumerate(reading.trials, 1))
    if jumps := [_jump_row(number, trial) for number, trial in numbered if trial.kind == "jump"]:
        headings = ("Jump", "Input", "Rise", "Apex", "Fall", "Landing", "Response ms", "Air time")
        console.print(_table(headings, jumps))
    if presses := [
        _press_row(number, trial) for number, trial in numbered if trial.kind in ("coyote", "buffer")
    ]:
        console.print(_table(("Press", "Window", "Input", "Offset", "Outcome", "Screen widths/s"), presses))
    console.print("Events are capture frames, counted from 0. Offsets and figures are game frames.")
    for number, trial in numbered:
        if trial.kind == "walk_off":
            falls = "" if trial.fall is None else f", which falls at frame {trial.fall}"
            console.print(f"Trial {number} is a creep off the ledge{falls}.")
        if trial.note:
            console.print(f"Trial {number}: {trial.note}")
    for line in (*wording.set_aside(reading), *wording.rejected(reading)):
        console.print(line)

    if result.figures:
        console.print(_table(wording.FIGURE_HEADINGS, wording.figure_rows(result)))
    else:
        console.print(f"\n{wording.NO_FIGURES}")
    for remark in wording.figure_remarks(result):
        console.print(remark)
    if result.motion:
        console.print(_table(wording.MOTION_HEADINGS, wording.motion_rows(result)))
    if remark := wording.motion_remark(saved, result):
        console.print(remark)
    for finding in result.findings:
        console.print(f"\nFinding ({finding.cause}): {finding.message}")
        for line in finding.evidence:
            console.print(f"  {line}")
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())


def _table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="right" if at and heading != "Unit" else "left")
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    return table


def _jump_row(number: int, trial: Trial) -> tuple[object, ...]:
    response = None if trial.response_ms is None else f"{trial.response_ms:.1f}"
    events = (trial.input, trial.rise, trial.apex, trial.fall, trial.landing)
    return number, *events, response, wording.span(trial.counts.get("air_time"))


def _press_row(number: int, trial: Trial) -> tuple[object, ...]:
    outcome = {True: "accepted", False: "refused", None: "not known"}[trial.accepted]
    offsets = wording.span((trial.offsets[0], trial.offsets[-1]) if trial.offsets else None)
    speed = None if trial.speed is None else f"{trial.speed:.2f}"
    return number, trial.kind, trial.input, offsets, outcome, speed
