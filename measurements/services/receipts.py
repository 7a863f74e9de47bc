from datetime import timedelta

from django.utils import timezone

from measurements.models import Receipt

KEPT = timedelta(days=7)  # longer than a tab stays open


def keep_receipt(*, key: str, message: str, path: str) -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    Receipt.objects.create(key=key, message=message, path=path)
