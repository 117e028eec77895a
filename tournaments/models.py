"""Django looks for an app's models here. Each lives with its topic."""

from tournaments.night.models import Action, Event, Line

__all__ = ["Action", "Event", "Line"]
