"""One lock order, so that no two changes can each hold what the other needs: the site, then runs.

Whatever touches games, configurations, issues, publications or more than one run takes the site's lock first.
A worker's outcome and the viewer's frames need one run alone, and take nothing after it. An outcome that
moves its run to another frame rate takes the site's lock first.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.services.site_lock import lock_site
from measurements.models import Run


def lock_runs(ids: Iterable[int]) -> list[Run]:
    """The site, and then those of these runs that still exist, as they now stand."""
    lock_site()
    return list(_locking().filter(pk__in=ids).order_by("pk"))


def lock_run(run: Run) -> None:
    """The site, and then `run`, which is brought up to date. Raises Run.DoesNotExist if it is gone."""
    lock_site()
    run.refresh_from_db(from_queryset=_locking())


def lock_run_alone(run_id: int) -> Run | None:
    return _locking().filter(pk=run_id).first()


def _locking() -> QuerySet[Run]:
    # Plain FOR UPDATE would also stop anyone who commits a row that refers to the run.
    return Run.objects.select_for_update(no_key=True)
