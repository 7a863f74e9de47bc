"""Which trials of a `changing` run count: those in which the direction flipped between press and landing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from measurements.models import Run
from measurements.services.replay import Replayed
from measurements.snapshot.values import PooledTrial

UNCONFIRMED = "The change of direction is not confirmed."


@dataclass(frozen=True)
class Flip:
    trial: PooledTrial
    counts: bool

    @property
    def is_seen(self) -> bool:
        return self.trial.measured.is_flipped


def flips_of(run: Run, replayed: Replayed) -> Iterator[Flip]:
    """One for each buffer trial, whether the engine found it or a person added it."""
    if not run.needs_flips_confirmed:
        return
    rows = {row.number: row for row in run.trials.all()}
    for trial in replayed.trials:
        if trial.measured.kind == "buffer":
            row, added = rows.get(trial.number), replayed.edits[trial.number].added
            is_ticked = any(each.flip_confirmed for each in (row, added) if each)
            yield Flip(trial, is_ticked or (trial.measured.is_flipped and not (row and row.flip_denied)))


def leave_out_unflipped(run: Run, replayed: Replayed) -> list[PooledTrial]:
    unflipped = {flip.trial.number for flip in flips_of(run, replayed) if not flip.counts}
    return [
        replace(trial, left_out=UNCONFIRMED) if trial.number in unflipped and not trial.left_out else trial
        for trial in replayed.trials
    ]


def store_flips(run: Run, replayed: Replayed, flipped: Mapping[int, bool]) -> None:
    """By trial number. Call with the run's row locked."""
    if not run.needs_flips_confirmed:
        raise ValidationError("Only a run in which the direction changes has changes to confirm.")
    if strays := flipped.keys() - {flip.trial.number for flip in flips_of(run, replayed)}:
        raise ValidationError(f"Trial {min(strays)} is not a buffer trial of this run.")
    for row in (rows := list(run.trials.filter(number__in=flipped))):
        row.flip_confirmed = flipped[row.number]
        row.flip_denied = row.data.get("is_flipped", False) and not row.flip_confirmed
    run.trials.bulk_update(rows, ["flip_confirmed", "flip_denied"])
    for number, is_flipped in flipped.items():
        if added := replayed.edits[number].added:
            run.corrections.filter(pk=added.pk).update(flip_confirmed=is_flipped)
