"""Tell a user something. The row comes first, so a mail server that is down loses nothing."""

import logging
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice, User

logger = logging.getLogger(__name__)

TASK = "accounts.send_unsent_mail"
RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=3)


def notify(*, user: User | None, subject: str, body: str, path: str) -> None:
    if user is None:
        return
    due = timezone.now() if user.email and user.is_active else None
    Notice.objects.create(
        user=user, subject=" ".join(subject.split()), body=body, path=path, email_due_at=due
    )
    if due:
        transaction.on_commit(lambda: current_app.send_task(TASK, retry=False), robust=True)


def set_read(notices: QuerySet[Notice]) -> None:
    notices.update(is_read=True)


def send_unsent_mail() -> None:
    """Safe to run in several places at once."""
    now = timezone.now()
    due = Notice.objects.filter(email_due_at__lte=now)
    for notice in list(due.select_related("user").order_by("pk")):
        again = now + RETRY_AFTER if now - notice.created_at < GIVE_UP_AFTER else None
        if not due.filter(pk=notice.pk).update(email_due_at=again):
            continue
        text = f"{notice.subject}.\n\n{notice.body}\n\n{settings.SITE_URL}{notice.path}\n"
        try:
            send_mail(f"[Hangtime] {notice.subject}", text, None, [notice.user.email])
        except (OSError, ValueError) as error:
            logger.warning("Notice %s could not be emailed: %s", notice.pk, error)
        else:
            Notice.objects.filter(pk=notice.pk).update(email_due_at=None)
