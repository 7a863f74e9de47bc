from celery import shared_task

from accounts.services import notices


@shared_task(name=notices.TASK)
def send_unsent_mail() -> None:
    notices.send_unsent_mail()
