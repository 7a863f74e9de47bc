from celery import shared_task

from accounts.services import mail


@shared_task(name=mail.TASK)
def send_unsent_mail() -> None:
    mail.send_due_in_background()
