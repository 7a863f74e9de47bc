"""Caches shared between processes. While Redis is away or the disk is full, each process keeps its own."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends import filebased, locmem, redis
from django.core.cache.backends.base import BaseCache
from redis import RedisError

logger = logging.getLogger(__name__)

WARN_EVERY = 60  # seconds
_warned_at: dict[str, float] = {}  # by location, since each thread has a cache object of its own


def _warn(location: str, error: Exception) -> None:
    if time.monotonic() - _warned_at.get(location, -math.inf) > WARN_EVERY:
        _warned_at[location] = time.monotonic()
        logger.warning("The shared cache failed, so this process keeps its own for now: %s", error)


def _falling_back(method: str) -> Callable[..., Any]:
    def call(self: "_FallbackCache", *args: Any, **kwargs: Any) -> Any:
        try:
            found = getattr(self.shared, method)(*args, **kwargs)
        except (OSError, RedisError) as error:
            _warn(self.location, error)
            return getattr(self.own, method)(*args, **kwargs)
        # A full disk can still be read, but has not taken the latest value.
        if method == "get":
            return self.own.get(args[0], found)
        if method in ("set", "delete"):
            self.own.delete(args[0])
        return found

    return call


class _FallbackCache(BaseCache):
    backend: Callable[[str, dict[str, Any]], BaseCache]

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = str(location)
        self.shared = self.backend(location, params)
        max_entries = params.get("OPTIONS", {}).get("MAX_ENTRIES", 5000) // 10
        self.own = locmem.LocMemCache(str(location), {**params, "OPTIONS": {"MAX_ENTRIES": max_entries}})

    add = _falling_back("add")
    get = _falling_back("get")
    set = _falling_back("set")
    touch = _falling_back("touch")
    delete = _falling_back("delete")
    clear = _falling_back("clear")


class RedisCache(_FallbackCache):
    backend = redis.RedisCache


class FileCache(_FallbackCache):
    backend = filebased.FileBasedCache
