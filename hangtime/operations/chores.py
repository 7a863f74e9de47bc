"""Keep tables from growing for ever."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from hangtime.operations.models import Process


def clear_old_records() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Process.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()


def clear_delivered_messages() -> None:
    """The embedded broker only hides them."""
    if settings.QUEUE_FILE:
        with closing(sqlite3.connect(settings.QUEUE_FILE, timeout=30)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
