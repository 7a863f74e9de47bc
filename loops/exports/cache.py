"""Each export is made once."""

import hashlib
from contextlib import AbstractContextManager
from functools import partial

from django.core.cache import caches


def cached(make: partial[bytes], permission: AbstractContextManager[None]) -> bytes:
    """The key is the function with its arguments, so any change to a loop or its credit makes a new file.

    `permission` is entered only if the file has to be made.
    """
    recipe = repr((make.func.__qualname__, make.args, make.keywords))
    key = hashlib.sha256(recipe.encode()).hexdigest()
    store = caches["exports"]
    content: bytes | None = store.get(key)
    if content is None:
        with permission:
            content = make()
            store.set(key, content)
    return content
