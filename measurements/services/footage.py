"""One capture counts once. Five jumps uploaded twice would pass for ten that agree."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.models import User
from measurements.models import Configuration, Publication, RigCheck, Run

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


def known_to(contributor: User | None) -> QuerySet[Run]:
    """The runs that they may be told a file is a copy of. Editors are told of the others on approval."""
    if contributor is None:
        return Run.objects.filter(is_private=False)
    if contributor.is_editor:
        return Run.objects.visible_to(contributor)
    return Run.objects.filter(Q(contributor=contributor) | Q(publications__in=Publication.objects.public()))


def _same_as(run: Run) -> Q:
    return Q(sha256=run.sha256) | Q(footage=run.footage) if run.footage else Q(sha256=run.sha256)


def objection_to_a_check(run: Run) -> str:
    """Empty unless a run of a game is a clip that has shown one of its contributor's rig checks."""
    if run.is_check or not (run.contributor_id and run.sha256):
        return ""
    pk = (
        RigCheck.objects.filter(_same_as(run), contributor=run.contributor_id)
        .values_list("pk", flat=True)
        .first()
    )
    return f"This is the clip of rig check {pk}, and a check is never published as a game." if pk else ""


def original_of(run: Run) -> Run | None:
    copies = known_to(run.contributor).filter(_same_as(run), configuration=run.configuration)
    return copies.exclude(state__in=SPENT).exclude(pk=run.pk).order_by("pk").first()


def objection_to(run: Run) -> str:
    """Empty unless it copies a run that its contributor may know of."""
    if (copy := original_of(run)) is None:
        return objection_to_a_check(run)
    what = "file" if copy.sha256 == run.sha256 else "footage"
    # Editors read the message of a run that was sent.
    where = "" if copy.is_private and not run.is_private else f" run {copy.pk}"
    return (
        f"This {what} is already{where} here, and its trials may count only once. "
        "To add trials, film a new clip."
    )


def check_approval(configuration: Configuration, runs: Sequence[Run]) -> None:
    """The approved runs are checked too: an earlier release could not tell every copy."""
    for run in runs:
        if objection := objection_to_a_check(run):
            raise ValidationError(f"{run} cannot be approved. {objection}")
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
