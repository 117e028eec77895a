"""Where rate limits are counted when several processes serve one site."""

import logging
import time
from functools import cache
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 1
RETRY_SECONDS = 5


@cache
def redis_at(url: str) -> RedisCache:
    """One for the process. Django would make a cache, and so a connection, for every request."""
    patience = {"socket_timeout": ANSWER_SECONDS, "socket_connect_timeout": ANSWER_SECONDS}
    return RedisCache(url, {"KEY_PREFIX": "homegame", "OPTIONS": patience})


def _shared(method: str) -> Any:
    def ask(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(redis_at(self.url), method)(*args, **kwargs)
            except RedisError as error:
                SharedCache.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Without Redis, this process counts its limits alone: %r", error)
        return getattr(caches["local"], method)(*args, **kwargs)

    return ask


class SharedCache(BaseCache):
    """Redis, or this process's memory while Redis is away: an outage locks nobody out."""

    retry_at = 0.0

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.url = url

    add = _shared("add")
    delete = _shared("delete")
    get = _shared("get")
    incr = _shared("incr")
    set = _shared("set")
    touch = _shared("touch")

    def problem(self) -> str:
        """Why Redis cannot be used just now, if it cannot."""
        try:
            redis_at(self.url).set("reachable", True, ANSWER_SECONDS)
        except (RedisError, TypeError, ValueError) as error:  # The last two: a wrong option.
            return str(error).rstrip(".")
        return ""
