from clock.models.library import ChipCase, SavedStructure
from clock.models.snapshots import Clock, Schedule, Snapshot

__all__ = ["ChipCase", "Clock", "SavedStructure", "Schedule", "Snapshot"]
