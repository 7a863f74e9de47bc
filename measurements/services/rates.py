"""Answer for several clips at once how fast they were filmed, and how fast their game runs."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import User
from measurements.models import Job, Run
from measurements.services import catalogue, rate_checks
from measurements.services.details import is_same_rate, move_to_rate
from measurements.services.locks import lock_runs
from measurements.services.runs import restart


def is_rate_in_doubt(run: Run) -> bool:
    """A capture at the wrong speed can also fail as one in which nothing jumps."""
    if run.state != Run.State.REFUSED:
        return run.state == Run.State.NEEDS_RATE
    is_claim_untested = rate_checks.is_claimed(run) and run.refusal_cause in ("no_input", "no_character")
    return rate_checks.is_refuted(run) or is_claim_untested


@transaction.atomic
def state_rates(*, user: User, ids: Iterable[int], capture_fps: float, game_fps: float | None) -> None:
    """Runs that no longer need the answer are left alone."""
    visible = Run.objects.visible_to(user).filter(pk__in=ids).values_list("pk", flat=True)
    for run in filter(is_rate_in_doubt, lock_runs(visible)):
        rate_checks.set_capture_rate(run, capture_fps)
        with catalogue.leaving(run):
            if game_fps and not is_same_rate(game_fps, run.configuration.game_fps):
                move_to_rate(run, game_fps)
            restart(run, Job.Kind.PROBE)
