"""What a run's page asks about changes of direction."""

from measurements.models import Run
from measurements.services import flips, pooling
from measurements.snapshot.values import PooledRun


def flips_to_show(run: Run, own: PooledRun) -> dict[str, object]:
    found = list(flips.flips_of(run, pooling.replayed(run))) if run.needs_flips_confirmed else []
    return {
        "seen_flips": [flip for flip in found if flip.is_seen],
        "unseen_flips": [flip for flip in found if not flip.is_seen],
        "unconfirmed": sum(trial.left_out == flips.UNCONFIRMED for trial in own.trials),
    }
