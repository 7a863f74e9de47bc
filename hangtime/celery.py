"""The Celery app: `celery -A hangtime.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hangtime.settings")

app = Celery("hangtime")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # or a web server's other threads would each get an unconfigured app
