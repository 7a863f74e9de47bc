"""Which trials of a `changing` run count: those in which the direction flipped between press and landing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from measurements.models import Run
from measurements.snapshot.values import PooledTrial

UNCONFIRMED = "The change of direction is not confirmed."


@dataclass(frozen=True)
class Flip:
    trial: PooledTrial
    counts: bool

    @property
    def is_seen(self) -> bool:
        return self.trial.measured.is_flipped


def flips_of(run: Run, trials: Sequence[PooledTrial]) -> Iterator[Flip]:
    """One for each of the engine's buffer trials. Whoever adds a trial vouches for its flip."""
    if not run.needs_flips_confirmed:
        return
    rows = {row.number: row for row in run.trials.all() if row.kind == "buffer"}
    for trial in trials:
        if row := rows.get(trial.number):
            yield Flip(trial, row.flip_confirmed or (trial.measured.is_flipped and not row.flip_denied))


def leave_out_unflipped(run: Run, trials: Sequence[PooledTrial]) -> list[PooledTrial]:
    unflipped = {flip.trial.number for flip in flips_of(run, trials) if not flip.counts}
    return [
        replace(trial, left_out=UNCONFIRMED) if trial.number in unflipped and not trial.left_out else trial
        for trial in trials
    ]
