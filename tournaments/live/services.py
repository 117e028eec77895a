"""Short codes, because a TV's remote makes a long address hard to type."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.night.models import Event
from tournaments.night.services.gate import lock

CODE_LASTS = timedelta(minutes=10)


@transaction.atomic
def issue_tv_code(event_id: int) -> Event:
    event = lock(event_id)
    if not with_tv_code(event.tv_code).filter(pk=event_id).exists():
        codes = iter(lambda: f"{secrets.randbelow(10**6):06}", None)
        event.tv_code = next(code for code in codes if not with_tv_code(code).exists())
    event.tv_code_until = timezone.now() + CODE_LASTS
    event.save(update_fields=["tv_code", "tv_code_until"])
    return event


def with_tv_code(code: str) -> QuerySet[Event]:
    return Event.objects.filter(tv_code=code, tv_code_until__gt=timezone.now()).exclude(tv_code="")
