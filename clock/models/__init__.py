from clock.models.library import ChipCase, SavedStructure
from clock.models.snapshots import Clock, Schedule, Snapshot
from clock.models.timings import Timing

__all__ = ["ChipCase", "Clock", "SavedStructure", "Schedule", "Snapshot", "Timing"]
