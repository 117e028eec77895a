from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet

from tournaments.night import queries
from tournaments.night.models import Event

LONGEST_NIGHT = timedelta(hours=18)
PAST_SHOWN = 12


@dataclass(frozen=True)
class Diary:
    live: list[Event]
    coming: list[Event]
    past: list[Event]


def diary(events: QuerySet[Event], now: datetime) -> Diary:
    events = events.select_related("club").order_by("starts_at")
    near = events.filter(starts_at__range=(now - LONGEST_NIGHT, now + LONGEST_NIGHT))
    nights = [queries.load(event, now) for event in near]
    over = [night.event for night in nights if night.is_over]
    live = [night.event for night in nights if night.has_begun and not night.is_over]
    ahead: Iterable[Event] = events.filter(starts_at__gte=now - LONGEST_NIGHT)
    earlier = events.filter(starts_at__lt=now - LONGEST_NIGHT).reverse()[:PAST_SHOWN]
    return Diary(live, [e for e in ahead if e not in over + live], [*reversed(over), *earlier])
