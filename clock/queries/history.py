from datetime import datetime

from clock.models import Timing
from clock.rules.forecast import RECENT_NIGHTS, Course


def recent(club_id: int, before: datetime | None = None) -> list[Course]:
    """The nights that a forecast learns from, the latest first."""
    timings = Timing.objects.filter(club_id=club_id, course__isnull=False)
    if before:
        timings = timings.filter(started_at__lt=before)
    courses = timings.order_by("-started_at").values_list("course", flat=True)
    return list(filter(None, courses[:RECENT_NIGHTS]))
