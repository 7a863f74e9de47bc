"""The engine's readings of runs that pool, each with the boundary that its pool gives it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from measurements.engine import serial
from measurements.engine.observation import Observation
from measurements.engine.results import Reading, Trial
from measurements.models import Analysis, Run


def saved_reading(run: Run) -> Reading:
    # The run's spelling of its case is the one that pools.
    rest = {"trials": [trial.data for trial in run.trials.all()], "case": run.case or None}
    return serial.load(Reading, run.analysis.reading | rest)


def readings_of(
    runs: Sequence[Run], among: Sequence[Run], kept: Mapping[int, Collection[int]]
) -> dict[int, Reading]:
    """By run. One with presses at a ledge and no walk-off borrows the boundary from those of `among`.

    For each run of which a walk-off is left out, `kept` has the frames at which its other ones fall.
    """
    readings = {run.pk: saved_reading(run) for run in runs}
    readings |= {pk: _without_boundary(readings[pk]) for pk in kept if pk in readings}
    borrowers = [
        pk for pk, reading in readings.items() if reading.gives("coyote") and not reading.has_boundary
    ]
    lenders = [run.pk for run in among if run.analysis.reading.get("has_boundary") and kept.get(run.pk, True)]
    if not (lenders and borrowers):
        return readings

    from measurements.engine.trials import read_trials  # loads NumPy

    rows = Analysis.objects.filter(run__in=lenders + borrowers).values_list("run", "observation")
    # A run that is marked by hand has no observation, and any may have been deleted meanwhile.
    seen = {pk: serial.load(Observation, observation) for pk, observation in rows if observation}
    for run in (run for run in runs if run.pk in borrowers and run.pk in seen):
        lent = [pk for pk in lenders if pk in seen and pk != run.pk]
        again = read_trials(seen[run.pk], [seen[pk] for pk in lent], [kept.get(pk) for pk in (run.pk, *lent)])
        readings[run.pk] = _with_boundary(readings[run.pk], again, run)
    return readings


def _without_boundary(stored: Reading) -> Reading:
    from measurements.engine.trials.coyote import NO_WALK_OFF  # loads NumPy

    def unplaced(trial: Trial) -> Trial:
        return replace(
            trial,
            left=None,
            offsets=(),
            loose_offsets=None,
            seen_offset=None,
            motion={},
            moments={event: moment for event, moment in trial.moments.items() if event != "left"},
            slack={event: slack for event, slack in trial.slack.items() if event != "left"},
            note=NO_WALK_OFF,
        )

    trials = (unplaced(trial) if trial.kind == "coyote" else trial for trial in stored.trials)
    return replace(stored, trials=tuple(trials), has_boundary=False, ledge=None)


def _with_boundary(stored: Reading, again: Reading, run: Run) -> Reading:
    """Today's engine may sort the presses otherwise. Corrections and flips are of the stored trials, so
    those keep their kinds and numbers, and only their presses at a ledge take the new values."""
    placed = {trial.input: trial for trial in again.trials if trial.kind == "coyote"}
    trials = (placed.get(trial.input, trial) if trial.kind == "coyote" else trial for trial in stored.trials)
    # Only the walk-off that first set the boundary has a still to draw it on.
    ledge = saved_reading(run).ledge if again.ledge else None
    is_same = ledge and again.ledge and ledge.frame == again.ledge.frame
    return replace(
        stored, trials=tuple(trials), has_boundary=again.has_boundary, ledge=ledge if is_same else None
    )
