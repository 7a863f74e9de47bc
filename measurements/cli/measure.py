"""`hangtime measure VIDEO --setup SETUP.json`: the workers' own code, with no database."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from measurements.cli.failure import run_reporting
from measurements.cli.output import write
from measurements.engine.refusal import Refusal
from measurements.engine.setup.fields import MAX_BYTES
from measurements.engine.setup.file import read_setup

if TYPE_CHECKING:
    from measurements.engine.observation import Observation

PLOT_TYPES = (".png", ".svg", ".pdf")


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    # The arrays are small, and idle BLAS threads would take the decoder's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return run_reporting(lambda: _measure(arguments), as_json=arguments.json, verdict="Not measured.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hangtime measure",
        description="Measure the jumps, the coyote window or the jump buffer in one video.",
        epilog="Exits 0 with figures, whatever their status, 2 if the video cannot be measured, "
        "and 70 if Hangtime itself fails.",
    )
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument(
        "--setup",
        type=Path,
        required=True,
        metavar="SETUP.json",
        help="where the screen, button and character are",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--plot", type=_plot_file, metavar="FILE", help="draw the jumps' height curves, as PNG, SVG or PDF"
    )
    return parser


def _plot_file(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in PLOT_TYPES:
        raise argparse.ArgumentTypeError(f"{text!r} must end in {', '.join(PLOT_TYPES)}")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
    return path


def _measure(arguments: argparse.Namespace) -> int:
    observation = _observe(arguments)

    from measurements.engine.agreement import agree
    from measurements.engine.report import as_json
    from measurements.engine.trials import read_trials

    reading = read_trials(observation)
    result = agree([reading])
    if arguments.json:
        write(json.dumps(as_json(observation, reading, result)))
    else:
        from measurements.cli.tables import as_text

        write(as_text(observation, reading, result))
    if arguments.plot:
        from measurements.cli.plot import draw_heights

        try:
            draw_heights(reading, arguments.plot)
        except OSError as error:
            print(f"The plot was not saved to {arguments.plot}: {error.strerror}.", file=sys.stderr)
            return 1
    return 0


def _observe(arguments: argparse.Namespace) -> "Observation":
    try:
        with arguments.setup.open("rb") as file:
            setup = read_setup(file.read(MAX_BYTES + 1))
    except OSError as error:
        message = f"The setup file {arguments.setup} cannot be read: {error.strerror}. Check its path."
        raise Refusal("bad_setup", message) from error

    from measurements.engine.observe import observe  # not before: a bad setup needs no decoder

    with _progress_bar(shown=not arguments.json) as progress:
        return observe(arguments.video, setup, progress)


@contextmanager
def _progress_bar(*, shown: bool) -> Iterator[Callable[[float], None] | None]:
    if not shown:
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Measuring", total=1)
        yield lambda share: bar.update(task, completed=share)
