"""Limits on how often one address may try something."""

from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    seconds: int

    def is_reached(self, request: HttpRequest) -> bool:
        return int(cache.get(self._key(request), 0)) >= self.times

    def count(self, request: HttpRequest) -> None:
        if not cache.add(self._key(request), 1, self.seconds):
            cache.incr(self._key(request))

    def _key(self, request: HttpRequest) -> str:
        return f"limit:{self.name}:{get_adapter().get_client_ip(request)}"


WRONG_TV_CODES = Limit("tv-code", times=20, seconds=10 * 60)
