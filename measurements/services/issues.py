"""Plan and release the quarterly's issues."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import User
from measurements.models import Issue, Publication
from measurements.models.issues import new_preview_token
from measurements.services.signals import visibility_changed


@transaction.atomic
def add_issue(*, editor: User, number: int, title: str = "", release_at: datetime | None = None) -> Issue:
    check_editor(editor)
    if Issue.objects.filter(number=number).exists():
        raise ValidationError({"number": f"There is already an issue {number}."})
    issue = Issue(number=number, title=title, release_at=release_at)
    issue.full_clean()
    issue.save()
    _release_if_due(issue)
    return issue


@transaction.atomic
def change_issue(*, issue: Issue, editor: User, title: str, release_at: datetime | None) -> None:
    check_editor(editor)
    issue.refresh_from_db(from_queryset=Issue.objects.select_for_update())
    if issue.is_released and (release_at is None or release_at > timezone.now()):
        raise ValidationError(
            {"release_at": "This issue is out, and may be cited. Withdraw a publication instead."}
        )
    issue.title, issue.release_at = title, release_at
    issue.full_clean()
    issue.save()
    _release_if_due(issue)


def release_now(*, issue: Issue, editor: User) -> None:
    if not issue.is_released:
        change_issue(issue=issue, editor=editor, title=issue.title, release_at=timezone.now())


def release_due_issues() -> None:
    for issue in list(Issue.objects.coming().filter(release_at__lte=timezone.now())):
        with transaction.atomic():
            issue.refresh_from_db(from_queryset=Issue.objects.select_for_update())
            _release_if_due(issue)


def replace_preview_link(*, issue: Issue, editor: User) -> None:
    check_editor(editor)
    issue.preview_token = new_preview_token()
    issue.save(update_fields=["preview_token"])


def _release_if_due(issue: Issue) -> None:
    if issue.is_released or issue.release_at is None or issue.release_at > timezone.now():
        return
    issue.is_released = True
    issue.save(update_fields=["is_released"])
    # Locked first, so that a withdrawal comes wholly before the release or wholly after.
    list(Publication.objects.select_for_update().filter(issue=issue).values_list("pk"))
    Publication.objects.filter(issue=issue).lift_embargo()
    released = Publication.objects.public().filter(issue=issue).order_by("pk")
    visibility_changed.send(Publication, publications=list(released))
