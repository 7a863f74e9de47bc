"""Plan and release the quarterly's issues."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import User
from accounts.names import clean_names
from accounts.services.site_lock import lock_site
from measurements.models import Issue, Publication
from measurements.models.issues import new_preview_token
from measurements.services import news, review
from measurements.services.catalogue_log import log_change
from measurements.services.signals import visibility_changed

MAY_BE_CITED = "This issue is out, and may be cited. Withdraw a publication instead."


@transaction.atomic
def add_issue(*, editor: User, number: int, title: str = "", release_at: datetime | None = None) -> Issue:
    check_editor(editor)
    lock_site()
    _check_free(number)
    issue = Issue(number=number, title=title, release_at=release_at)
    clean_names(issue, ["title"])
    issue.full_clean()
    issue.save()
    _release_if_due(issue)
    return issue


@transaction.atomic
def change_issue(
    *,
    issue: Issue,
    editor: User,
    title: str,
    release_at: datetime | None,
    number: int | None = None,
    lift_embargo: bool = True,
) -> None:
    """Unless `lift_embargo`, a date in the past is refused while a version waits for the issue."""
    check_editor(editor)
    lock_site()
    issue.refresh_from_db()
    is_due = release_at is not None and release_at <= timezone.now()
    if not is_due and has_released(issue):
        raise ValidationError({"release_at": MAY_BE_CITED})
    if is_due and not lift_embargo and (count := waiting_for(issue).count()):
        raise ValidationError(
            {
                "lift_embargo": f"That time has passed, so saving would publish {count} "
                f"version{pluralize(count)} at once, for good. Confirm that, or correct the date."
            }
        )
    if number is not None and number != issue.number:
        _renumber(issue, number, editor)
    issue.title, issue.release_at, issue.is_released = title, release_at, issue.is_released and is_due
    clean_names(issue, ["title"])
    issue.full_clean()
    issue.save()
    _release_if_due(issue)


@transaction.atomic
def delete_issue(*, issue: Issue, editor: User) -> None:
    """The versions that wait for it are withdrawn unseen, and their runs go back to the queue."""
    check_editor(editor)
    lock_site()
    if not Issue.objects.filter(pk=issue.pk).exists():
        return
    if has_released(issue):
        raise ValidationError(MAY_BE_CITED)
    for publication in waiting_for(issue).order_by("-pk"):
        review.withdraw(
            publication=publication, editor=editor, notice=f"Issue {issue.number} was called off."
        )
    Publication.objects.filter(issue=issue).leave_issue()
    log_change(editor, f"Deleted issue {issue.number}.")
    issue.delete()


def has_released(issue: Issue) -> bool:
    return issue.publications.exclude(released_at=None).exists()


def waiting_for(issue: Issue) -> QuerySet[Publication]:
    return Publication.objects.embargoed().filter(issue=issue)


def _renumber(issue: Issue, number: int, editor: User) -> None:
    if has_released(issue):
        raise ValidationError({"number": "This issue is out, and may be cited by its number."})
    _check_free(number)
    log_change(editor, f"Renumbered issue {issue.number} as {number}.")
    issue.number = number


def _check_free(number: int) -> None:
    if Issue.objects.filter(number=number).exists():
        raise ValidationError({"number": f"There is already an issue {number}."})


@transaction.atomic
def release_now(*, issue: Issue, editor: User) -> None:
    lock_site()
    issue.refresh_from_db()
    if not issue.is_released:
        change_issue(issue=issue, editor=editor, title=issue.title, release_at=timezone.now())


def release_due_issues() -> None:
    for issue in list(Issue.objects.coming().filter(release_at__lte=timezone.now())):
        with transaction.atomic():
            lock_site()
            issue.refresh_from_db()
            _release_if_due(issue)


@transaction.atomic
def replace_preview_link(*, issue: Issue, editor: User) -> None:
    check_editor(editor)
    lock_site()
    issue.preview_token, issue.preview_is_exposed = new_preview_token(), False
    issue.save(update_fields=["preview_token", "preview_is_exposed"])


@transaction.atomic
def note_editor_left() -> int:
    """They could read every preview link. Returns how many still show something secret."""
    lock_site()
    return Issue.objects.coming().update(preview_is_exposed=True)


def exposed() -> QuerySet[Issue]:
    return Issue.objects.coming().filter(preview_is_exposed=True)


@transaction.atomic
def settle_exposed_links(*, editor: User, replace: bool) -> None:
    check_editor(editor)
    lock_site()
    for issue in exposed() if replace else ():
        replace_preview_link(issue=issue, editor=editor)
    exposed().update(preview_is_exposed=False)


def _release_if_due(issue: Issue) -> None:
    if issue.is_released or issue.release_at is None or issue.release_at > timezone.now():
        return
    issue.is_released = True
    issue.save(update_fields=["is_released"])
    Publication.objects.filter(issue=issue).lift_embargo()
    released = Publication.objects.public().filter(issue=issue).order_by("pk")
    visibility_changed.send(Publication, publications=list(released))
    for publication in Publication.objects.current().filter(issue=issue).order_by("pk"):
        news.tell_of_release(publication)
