"""`hangtime measure VIDEO`: the workers' own code, with no database."""

import argparse
import json

from measurements.cli import observing
from measurements.cli.failure import NOT_SAVED, run_reporting
from measurements.cli.files import output_file, save
from measurements.cli.output import write
from measurements.cli.tried import save_tried, tried_picture, with_picture

PLOT_TYPES = (".png", ".svg", ".pdf")


def main(argv: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    observing.check_arguments(parser, arguments, {"--plot": arguments.plot})
    return run_reporting(lambda: _measure(arguments), as_json=arguments.json, verdict="Not measured.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hangtime measure",
        description="Measure the jumps, the coyote window and the jump buffer in one video.",
        epilog="Exits 0 with figures, whatever their status, 1 if a file cannot be saved, "
        "2 if the video cannot be measured, and 70 if Hangtime itself fails.",
    )
    observing.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--plot",
        type=output_file(*PLOT_TYPES),
        metavar="FILE",
        help="draw the jumps' height curves and the windows' presses, as PNG, SVG or PDF",
    )
    return parser


def _measure(arguments: argparse.Namespace) -> int:
    saved = observing.observed(arguments, show_progress=not arguments.json)
    is_saved = observing.save_if_asked(arguments, saved)
    picture = save_tried(tried_picture(arguments, saved), arguments.tried)
    if refusal := saved.refusal:
        raise with_picture(refusal, picture)
    is_saved &= bool(picture or not arguments.tried)
    observation = saved.observation
    assert observation

    from measurements.engine.agreement import agree
    from measurements.engine.report import as_json
    from measurements.engine.trials import read_trials

    reading = read_trials(observation)
    result = agree([reading])
    if arguments.json:
        write(json.dumps(as_json(observation, reading, result) | {"found": saved.sought}))
    else:
        from measurements.cli.tables import as_text

        write(as_text(saved, reading, result))
    if arguments.plot:
        from measurements.cli.plot import draw_plot
        from measurements.inspection.wording import motion_remark

        remark = motion_remark(saved, result)
        is_saved &= save("plot", arguments.plot, lambda draft: draw_plot(reading, result, remark, draft))
    return 0 if is_saved else NOT_SAVED
