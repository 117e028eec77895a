from django.db import models

from clock.models.snapshots import Clock
from clock.rules.forecast import Course
from clock.rules.hindsight import Hindsight
from clubs.models import Club
from clubs.storage import ValueField


class Timing(models.Model):
    """How long a finished game took, kept so that a forecast never replays old nights."""

    clock = models.OneToOneField(Clock, models.CASCADE, related_name="timing")
    club = models.ForeignKey(Club, models.CASCADE, related_name="timings")
    started_at = models.DateTimeField()
    hindsight = ValueField(Hindsight)
    course = ValueField[Course | None](Course, null=True, help_text="None if it teaches nothing.")

    class Meta:
        indexes = [models.Index(fields=["club", "started_at"])]

    def __str__(self) -> str:
        return f"Timing of clock {self.clock_id}"
