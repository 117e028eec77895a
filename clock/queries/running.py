from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from clock.models import Snapshot
from clock.rules.structure import Structure
from clock.rules.timer import Position, Timer


@dataclass(frozen=True)
class Reading:
    """A clock as it stands."""

    snapshot: Snapshot
    position: Position
    as_of: datetime  # Later than now, if the server's time has stepped back.

    @property
    def structure(self) -> Structure:
        return self.position.structure

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(self.snapshot.schedule.keys)


def timer_of(snapshot: Snapshot) -> Timer:
    return Timer(
        snapshot.schedule.structure,
        snapshot.row,
        snapshot.elapsed_ms,
        snapshot.running_since,
        snapshot.begun,
    )


def read(clock_id: int, now: datetime) -> Reading:
    snapshot = Snapshot.objects.filter(clock_id=clock_id).select_related("schedule").latest()
    seen = latest_look(snapshot.pk, snapshot.at)
    seen[0] = as_of = max(seen[0], now)
    return Reading(snapshot, timer_of(snapshot).read(as_of), as_of)


@lru_cache(maxsize=4096)
def latest_look(snapshot_id: int, at: datetime) -> list[datetime]:
    """When this process last read a snapshot. The clock holds there if time steps back."""
    return [at]


def position_at(clock_id: int, instant: datetime) -> Position | None:
    """Where the clock stood at an earlier time, if it had begun."""
    earlier = Snapshot.objects.filter(clock_id=clock_id, at__lte=instant)
    snapshot = earlier.select_related("schedule").order_by("number").last()
    return timer_of(snapshot).read(instant) if snapshot and snapshot.begun else None
