"""Anyone can ask for an export, so each is made once, and a process makes only one at a time."""

import hashlib
import threading
from functools import partial

from django.core.cache import caches

MAX_WAIT_S = 10
_export_lock = threading.Lock()


class Busy(Exception):
    """Other exports held the lock for too long."""


def cached(make: partial[bytes]) -> bytes:
    """The key is the function with its arguments, so any change to a loop or its credit makes a new file."""
    recipe = repr((make.func.__qualname__, make.args, make.keywords))
    key = hashlib.sha256(recipe.encode()).hexdigest()
    store = caches["exports"]
    content: bytes | None = store.get(key)
    if content is not None:
        return content
    if not _export_lock.acquire(timeout=MAX_WAIT_S):
        raise Busy
    try:
        content = store.get(key)  # whoever went before may have made this very file
        if content is None:
            content = make()
            store.set(key, content)
        return content
    finally:
        _export_lock.release()
