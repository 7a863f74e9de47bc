"""Read one run's trials from what was observed. No video is needed."""

from collections.abc import Collection, Sequence
from itertools import starmap, zip_longest

from measurements.engine.observation import Observation
from measurements.engine.results import Reading, Trial
from measurements.engine.trials.offsets import count_offsets
from measurements.engine.trials.play import list_play
from measurements.engine.trials.recording import Recording
from measurements.engine.trials.sorting import sort_presses


def read_trials(
    observation: Observation,
    others: Sequence[Observation] = (),
    walk_offs: Sequence[Collection[int] | None] = (),
) -> Reading:
    """A run with no walk-off of its own borrows one from `others`, if it is of the same ledge.

    `walk_offs` has `Recording.kept_walk_offs` for the observation, and then for each of `others`.
    """
    recording, *lent = starmap(Recording, zip_longest((observation, *others), walk_offs))
    found = sort_presses(recording, lent)
    trials = count_offsets(
        sorted(found.trials, key=lambda trial: trial.input or trial.fall or 0), 1 / recording.fps
    )
    reasons = dict(found.reasons)
    while observation.capture.cut_short and trials and not _is_whole(trials[-1]):
        reasons[trials.pop().input] = "cut_short"
    delay = observation.marked_delay
    if delay is None:
        delay = observation.scan_seconds * (observation.marked_depth - 0.5)
    return Reading(
        protocol=observation.setup.protocol,
        game_fps=observation.game_fps,
        trials=tuple(trials),
        case=observation.setup.case,
        has_boundary=found.has_boundary,
        ledge=found.ledge,
        row_ms=round(1000 * delay, 2),
        cut_short=observation.capture.cut_short,
        play=list_play(recording, {trial.input for trial in trials}, reasons),
        rejected=observation.rejected,
        display=observation.display,
        filming=observation.filming,
        time_faults=recording.time_faults,
        shared_doubt_ms=round(1000 * observation.shared_doubt, 2),
    )


def _is_whole(trial: Trial) -> bool:
    return (
        trial.landing is not None
        if trial.kind == "jump"
        else trial.input is None or trial.accepted is not None
    )
