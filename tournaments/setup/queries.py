from dataclasses import replace

from django.utils import timezone

from clock.queries import running
from tournaments.night.models import Event
from tournaments.setup.rules import Setup


def setup_of(event: Event) -> Setup:
    """What the next night would copy. Typed prizes fit one pool only, so they stay behind."""
    clock = running.read(event.clock_id, timezone.now())
    return Setup(clock.structure, event.terms.numbered(clock.keys), replace(event.plan, typed=()))
