"""Tell contributors what becomes of their runs. Nobody is told of what they did themselves."""

from collections.abc import Collection, Iterable

from accounts.models import User
from accounts.services import notices
from measurements.models import Publication, Run, Withdrawal


def tell_of_run(run: Run, editor: User | None, outcome: str, body: str) -> None:
    if run.contributor != editor:
        subject = f"Your run {run.pk}, of {run.known_configuration.known_title}, {outcome}"
        notices.notify(user=run.contributor, subject=subject, body=body, path=run.get_absolute_url())


def tell_of_version(publication: Publication) -> None:
    """Those whose runs it approves hear of that instead."""
    approving = publication.runs.exclude(state=Run.State.APPROVED)
    told = {publication.editor, *(run.contributor for run in approving)}
    body = f"It holds what you filmed, and is now the version to cite. {publication.note}"
    _tell(publication, _contributors(publication) - told, "is published", body)


def tell_of_release(publication: Publication) -> None:
    body = f"{publication.issue} is out, and readers can now see what you filmed."
    _tell(publication, _contributors(publication), "is released", body)


def tell_of_withdrawal(withdrawal: Withdrawal, reopened: Collection[Run]) -> None:
    """`reopened` went back to the queue. The others' contributors hear only of a version that was public."""
    for run in reopened:
        tell_of_run(run, withdrawal.editor, "is withdrawn from publication", withdrawal.notice)
    if (publication := withdrawal.publication).is_released:
        told = {withdrawal.editor, *(run.contributor for run in reopened)}
        _tell(publication, _contributors(publication) - told, "is withdrawn", withdrawal.notice)


def _contributors(publication: Publication) -> set[User | None]:
    return set(User.objects.filter(runs__publications=publication))


def _tell(publication: Publication, people: Iterable[User | None], outcome: str, body: str) -> None:
    subject = f"Version {publication.number} of {publication.configuration.game.title} {outcome}"
    for user in people:
        notices.notify(user=user, subject=subject, body=body.strip(), path=publication.get_absolute_url())
