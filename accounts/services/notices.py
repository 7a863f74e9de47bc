"""Tell a user something, on the site and by email."""

from django.db.models import QuerySet

from accounts.models import Notice, User
from accounts.services import mail


def notify(*, user: User | None, subject: str, body: str, path: str) -> None:
    if user is None:
        return
    notice = Notice.objects.create(user=user, subject=" ".join(subject.split()), body=body, path=path)
    if user.email and user.is_active and not user.email_awaits_proof:
        mail.queue(to=user.email, subject=f"[Hangtime] {notice}", body=f"{notice}.\n\n{body}", path=path)


def set_read(notices: QuerySet[Notice]) -> None:
    notices.update(is_read=True)


def send_unsent_mail() -> None:
    """The scheduler's chore."""
    mail.send_due()
