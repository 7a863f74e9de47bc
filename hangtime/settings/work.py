"""Queues, workers and the scheduler."""

import sqlite3
from functools import partial
from typing import Any

from hangtime.settings.environment import DATA_FOLDER, amount
from hangtime.settings.redis_address import REDIS_ADDRESS, REDIS_TLS

# How long a worker's child may go without progress. A probe of the largest file reports none at all.
STALL_SECONDS = amount("HANGTIME_STALL_SECONDS", 180)
# How long before a silent worker's job is taken back, and an unanswered message is sent again.
RECOVERY_SECONDS = amount("HANGTIME_RECOVERY_SECONDS", 30)

# What the scheduler calls, and the seconds between calls.
CHORES = {
    "measurements.services.issues.release_due_issues": 10,
    "accounts.services.notices.send_unsent_mail": 60,
    "measurements.services.uploads.expire_uploads": 15,
    "measurements.services.frames.expire_frames": 600,
    "hangtime.operations.chores.clear_old_records": 3600,
    "hangtime.operations.chores.clear_delivered_messages": 3600,
    "hangtime.operations.files.fingerprint_new_files": 600,
}

QUEUE_FILE = None if REDIS_ADDRESS else DATA_FOLDER / "queue.sqlite3"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if QUEUE_FILE:
    # The address only picks the driver. A path in it would be cut at ";" or "?", and changed at "%".
    CELERY_BROKER_URL = "sqla+sqlite:///queue.sqlite3"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "creator": partial(sqlite3.connect, QUEUE_FILE, check_same_thread=False)
    }
else:
    CELERY_BROKER_URL = REDIS_ADDRESS
    CELERY_BROKER_USE_SSL = REDIS_TLS
    # A page that queues a job must not wait for a Redis that has gone quiet.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True  # the database holds every job's state
# A busy worker must not hold messages that an idle one could take. Late acknowledgement would also see to
# that, but a worker that acknowledges across a restart of Redis never takes another message.
CELERY_WORKER_DISABLE_PREFETCH = bool(REDIS_ADDRESS)
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False  # an analysis needs no broker
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
