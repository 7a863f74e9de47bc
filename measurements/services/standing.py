"""Where a run stands: what it needs from its contributor, and which version holds it."""

from django.template.defaultfilters import pluralize

from measurements.models import Publication, Run
from measurements.services import flips, pooling


def unconfirmed_flips(run: Run) -> int:
    """How many of its trials are left out for want of a confirmed change of direction."""
    if not (run.needs_flips_confirmed and run.has_trials) or run.is_reviewed:
        return 0
    return sum(trial.left_out == flips.UNCONFIRMED for trial in pooling.pool_for(run).run(run.pk).trials)


def flips_step(run: Run) -> str:
    if not (count := unconfirmed_flips(run)):
        return ""
    return (
        f"{count} trial{pluralize(count, ' does,s do')} not count until you confirm "
        "that the direction changed before the landing."
    )


def next_step(run: Run) -> str:
    return f"{flips_step(run)} {run.next_step}".strip()


def standing_version(run: Run) -> Publication | None:
    """Its configuration's current publication, if that holds it."""
    current = Publication.objects.current().filter(configuration=run.configuration_id, runs=run)
    return current.defer("content").first()
