"""Read one run's trials from what was observed. No video is needed."""

from collections.abc import Sequence

from measurements.engine.observation import Observation
from measurements.engine.results import Reading, Trial
from measurements.engine.trials.buffer import buffer_trials
from measurements.engine.trials.coyote import coyote_trials
from measurements.engine.trials.jumps import fruitless, jump_trials
from measurements.engine.trials.run import Run


def read_trials(observation: Observation, others: Sequence[Observation] = ()) -> Reading:
    """A coyote run with no walk-off of its own borrows one from `others`, if it is of the same ledge."""
    run, protocol = Run(observation), observation.setup.protocol
    has_boundary, ledge = False, None
    if protocol == "coyote":
        trials, has_boundary, ledge = coyote_trials(run, [Run(other) for other in others])
    elif protocol == "buffer":
        trials = buffer_trials(run)
    else:
        paired = {jump.contact for jump in run.jumps}
        trials = jump_trials(run, run.jumps) + [fruitless(run, c) for c in run.contacts if c not in paired]
    trials.sort(key=lambda trial: trial.input or trial.fall or 0)
    while observation.capture.cut_short and trials and not _is_whole(trials[-1]):
        trials.pop()
    return Reading(
        protocol=protocol,
        game_fps=observation.game_fps,
        trials=tuple(trials),
        case=observation.setup.case,
        has_boundary=has_boundary,
        ledge=ledge,
        row_ms=round(1000 * observation.scan_seconds * (observation.marked_depth - 0.5), 2),
        cut_short=observation.capture.cut_short,
    )


def _is_whole(trial: Trial) -> bool:
    return (
        trial.landing is not None
        if trial.kind == "jump"
        else trial.input is None or trial.accepted is not None
    )
