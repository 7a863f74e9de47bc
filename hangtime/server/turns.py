"""Every connection has a thread, but only a few at once may work, since each opens the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections

TURNS = 24  # in one process

_free = threading.Semaphore(TURNS)
_thread = threading.local()


@contextmanager
def turn() -> Iterator[None]:
    with _free:
        _thread.has_turn = True
        try:
            yield
        finally:
            _thread.has_turn = False


@contextmanager
def standing_aside() -> Iterator[None]:
    """While a thread waits for its client, it holds no turn and no connection to the database."""
    if not getattr(_thread, "has_turn", False):
        yield
        return
    for database in connections.all(initialized_only=True):
        if not database.in_atomic_block:
            database.close()  # Django opens it again when it is next used
    _free.release()
    try:
        yield
    finally:
        _free.acquire()
