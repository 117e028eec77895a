from clock.models.snapshots import Clock, Schedule, Snapshot

__all__ = ["Clock", "Schedule", "Snapshot"]
