"""Plan and release the quarterly's issues."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import User
from accounts.names import clean_names
from accounts.services.site_lock import lock_site
from measurements.models import Issue, Publication
from measurements.models.issues import new_preview_token
from measurements.services.signals import visibility_changed


@transaction.atomic
def add_issue(*, editor: User, number: int, title: str = "", release_at: datetime | None = None) -> Issue:
    check_editor(editor)
    lock_site()
    if Issue.objects.filter(number=number).exists():
        raise ValidationError({"number": f"There is already an issue {number}."})
    issue = Issue(number=number, title=title, release_at=release_at)
    clean_names(issue, ["title"])
    issue.full_clean()
    issue.save()
    _release_if_due(issue)
    return issue


@transaction.atomic
def change_issue(*, issue: Issue, editor: User, title: str, release_at: datetime | None) -> None:
    check_editor(editor)
    lock_site()
    issue.refresh_from_db()
    if issue.is_released and (release_at is None or release_at > timezone.now()):
        raise ValidationError(
            {"release_at": "This issue is out, and may be cited. Withdraw a publication instead."}
        )
    issue.title, issue.release_at = title, release_at
    clean_names(issue, ["title"])
    issue.full_clean()
    issue.save()
    _release_if_due(issue)


def release_now(*, issue: Issue, editor: User) -> None:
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
