"""Read one run's trials from what was observed. No video is needed."""

from collections.abc import Sequence

from measurements.engine.observation import Observation
from measurements.engine.results import Reading, Trial
from measurements.engine.trials.buffer import buffer_trials
from measurements.engine.trials.coyote import coyote_trials
from measurements.engine.trials.jumps import jump_trials, trial_without_jump
from measurements.engine.trials.offsets import count_offsets
from measurements.engine.trials.play import list_play
from measurements.engine.trials.recording import Recording


def read_trials(observation: Observation, others: Sequence[Observation] = ()) -> Reading:
    """A coyote run with no walk-off of its own borrows one from `others`, if it is of the same ledge."""
    recording, protocol = Recording(observation), observation.setup.protocol
    has_boundary, ledge = False, None
    if protocol == "coyote":
        trials, has_boundary, ledge = coyote_trials(recording, [Recording(other) for other in others])
    elif protocol == "buffer":
        trials = buffer_trials(recording)
    else:
        paired = {jump.contact for jump in recording.jumps}
        trials = jump_trials(recording, recording.jumps)
        trials += [
            trial_without_jump(recording, contact) for contact in recording.contacts if contact not in paired
        ]
    trials = count_offsets(
        sorted(trials, key=lambda trial: trial.input or trial.fall or 0), 1 / recording.fps
    )
    unfinished = set()
    while observation.capture.cut_short and trials and not _is_whole(trials[-1]):
        unfinished.add(trials.pop().input)
    delay = observation.marked_delay
    if delay is None:
        delay = observation.scan_seconds * (observation.marked_depth - 0.5)
    return Reading(
        protocol=protocol,
        game_fps=observation.game_fps,
        trials=tuple(trials),
        case=observation.setup.case,
        has_boundary=has_boundary,
        ledge=ledge,
        row_ms=round(1000 * delay, 2),
        cut_short=observation.capture.cut_short,
        play=list_play(recording, {trial.input for trial in trials}, unfinished),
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
