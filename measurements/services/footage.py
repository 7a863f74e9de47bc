"""One capture counts once. Five jumps uploaded twice would pass for ten that agree."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from measurements.models import Configuration, Publication, Run

SPENT = (Run.State.CANCELLED, Run.State.REFUSED, Run.State.FAILED, Run.State.REJECTED)


def are_copies(one: Run, other: Run) -> bool:
    return one.sha256 == other.sha256 or (bool(one.footage) and one.footage == other.footage)


def without_copies(runs: Iterable[Run]) -> list[Run]:
    """The first of each."""
    kept: list[Run] = []
    for run in runs:
        if not any(are_copies(run, other) for other in kept):
            kept.append(run)
    return kept


def objection_to(run: Run) -> str:
    """Empty unless it copies a run that its contributor may know of. Editors are told of the others."""
    same = Q(sha256=run.sha256) | Q(footage=run.footage) if run.footage else Q(sha256=run.sha256)
    copies = run.configuration.runs.filter(same).exclude(state__in=SPENT).exclude(pk=run.pk)
    if run.contributor and not run.contributor.is_editor:
        published = Q(publications__in=Publication.objects.public())
        copies = copies.filter(Q(contributor=run.contributor) | published)
    if (copy := copies.order_by("pk").first()) is None:
        return ""
    what = "file" if copy.sha256 == run.sha256 else "footage"
    return f"This {what} is already run {copy.pk} here, and its trials may count only once."


def check_approval(configuration: Configuration, runs: Sequence[Run]) -> None:
    """The approved runs are checked too: an earlier release could not tell every copy."""
    counted: list[Run] = []
    for run in (*configuration.runs.filter(state=Run.State.APPROVED).order_by("pk"), *runs):
        if copy := next((other for other in counted if are_copies(run, other)), None):
            raise ValidationError(
                f"{run} is the same footage as run {copy.pk}, and its trials may count only once. "
                "Reject one of them."
            )
        counted.append(run)


def unread() -> QuerySet[Run]:
    """Runs that an earlier release probed, which kept no hash of their footage."""
    return Run.objects.filter(footage=None, probe_data__isnull=False).exclude(video="").order_by("pk")


def record(run: Run, digest: str) -> None:
    Run.objects.filter(pk=run.pk, footage=None).update(footage=digest)
