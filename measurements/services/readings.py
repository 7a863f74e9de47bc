"""The engine's readings of runs that pool, before any correction."""

from collections.abc import Sequence
from dataclasses import replace

from measurements.engine import serial
from measurements.engine.observation import Observation
from measurements.engine.results import Reading
from measurements.models import Analysis, Run


def saved_reading(run: Run) -> Reading:
    # The run's spelling of its case is the one that pools.
    rest = {"trials": [trial.data for trial in run.trials.all()], "case": run.case or None}
    return serial.load(Reading, run.analysis.reading | rest)


def readings_of(runs: Sequence[Run], among: Sequence[Run]) -> dict[int, Reading]:
    """By run. One with presses at a ledge and no walk-off borrows the boundary from those of `among`."""
    stored = {run.pk: saved_reading(run) for run in runs}
    borrowers = [pk for pk, reading in stored.items() if reading.gives("coyote") and not reading.has_boundary]
    lenders = [run.pk for run in among if run.analysis.reading.get("has_boundary")]
    if not (lenders and borrowers):
        return stored

    from measurements.engine.trials import read_trials  # loads NumPy

    rows = Analysis.objects.filter(run__in=lenders + borrowers).values_list("run", "observation")
    # A run that is marked by hand has no observation, and any may have been deleted meanwhile.
    seen = {pk: serial.load(Observation, observation) for pk, observation in rows if observation}
    lent = [seen[pk] for pk in lenders if pk in seen]
    return stored | {
        pk: _with_boundary(stored[pk], read_trials(seen[pk], lent)) for pk in borrowers if pk in seen
    }


def _with_boundary(stored: Reading, again: Reading) -> Reading:
    """Today's engine may sort the presses otherwise. Corrections and flips are of the stored trials, so
    those keep their kinds and numbers, and only their presses at a ledge take the new values."""
    placed = {trial.input: trial for trial in again.trials if trial.kind == "coyote"}
    trials = (placed.get(trial.input, trial) if trial.kind == "coyote" else trial for trial in stored.trials)
    return replace(stored, trials=tuple(trials), has_boundary=again.has_boundary)
