"""The outbox. Pages only add to it, so a mail server that hangs delays nobody and loses nothing."""

import logging
import smtplib
import threading
import time
from datetime import timedelta
from functools import cache

from celery import current_app
from django.conf import settings
from django.core.mail import send_mail
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Invitation, Mail

logger = logging.getLogger(__name__)

State = Mail.State

TASK = "accounts.send_unsent_mail"
RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=3)
FORGET_AFTER = timedelta(days=7)
NOT_SENDING = ("console", "dummy", "filebased")


def has_server() -> bool:
    return not any(f".{name}." in settings.EMAIL_BACKEND for name in NOT_SENDING)


def queue(*, to: str, subject: str, body: str, path: str = "", invitation: Invitation | None = None) -> Mail:
    mail = Mail.objects.create(
        to=to, subject=" ".join(subject.split()), body=body, path=path, invitation=invitation
    )
    transaction.on_commit(lambda: current_app.send_task(TASK, retry=False), robust=True)
    return mail


def wait_for(mail: Mail, seconds: float) -> bool:
    """Whether the mail server has taken it by then."""
    deadline, row = time.monotonic() + seconds, Mail.objects.filter(pk=mail.pk)
    while row.filter(state=State.QUEUED).exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    return row.filter(state=State.SENT).exists()


def troubled() -> QuerySet[Mail]:
    """What failed, or has waited too long for a worker. Newest first."""
    late = Q(state=State.QUEUED, created_at__lt=timezone.now() - RETRY_AFTER)
    return Mail.objects.filter(Q(state__in=[State.FAILING, State.FAILED]) | late).order_by("-pk")


def is_failing() -> bool:
    """Whether there is trouble that no later email has shown to be over."""
    last_sent = Mail.objects.filter(state=State.SENT).order_by("tried_at").last()
    found = troubled()
    return (found.exclude(tried_at__lt=last_sent.tried_at) if last_sent else found).exists()


def send_due() -> None:
    """Safe to run in several places at once."""
    Mail.objects.filter(due_at=None, created_at__lt=timezone.now() - FORGET_AFTER).delete()
    # First tries first: someone is waiting for those.
    due = Mail.objects.filter(due_at__lte=timezone.now())
    for mail in [*due.filter(tried_at=None).order_by("pk"), *due.exclude(tried_at=None).order_by("pk")]:
        if due.filter(pk=mail.pk).update(due_at=timezone.now() + RETRY_AFTER):
            _send(mail)


def send_due_in_background() -> None:
    """Returns at once, so that mail never holds a slot that a probe could use."""
    _sender().set()


@cache
def _sender() -> threading.Event:
    wanted = threading.Event()
    threading.Thread(target=_send_when, args=[wanted], name="mail", daemon=True).start()
    return wanted


def _send_when(wanted: threading.Event) -> None:
    while wanted.wait():
        wanted.clear()
        try:
            send_due()
        except Exception:
            logger.exception("The outbox could not be read. The scheduler will try again")
        finally:
            connection.close()


def _send(mail: Mail) -> None:
    link = f"\n\n{settings.SITE_URL}{mail.path}\n" if mail.path else ""
    row = Mail.objects.filter(pk=mail.pk)
    try:
        send_mail(mail.subject, mail.body + link, None, [mail.to])
    except (OSError, ValueError) as error:
        logger.warning("%s could not be sent: %s", mail, error)
        state, reason = State.FAILED, _in_words(error)
        if timezone.now() - mail.created_at < GIVE_UP_AFTER:
            # It keeps the time of its first failure, or one mistyped address would be news for days.
            row.update(state=Mail.State.FAILING, error=reason, tried_at=mail.tried_at or timezone.now())
            return
    else:
        state, reason = State.SENT if has_server() else State.PRINTED, ""
    row.update(state=state, error=reason, tried_at=timezone.now(), due_at=None, body="")


def _in_words(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    said = str(error)
    if isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_error
        text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        said = f"The mail server answered: {error.smtp_code} {text}"
    return " ".join(said.replace("\0", "").split()) or type(error).__name__
