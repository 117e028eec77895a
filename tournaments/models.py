"""Django looks for an app's models here. Each lives with its topic."""

from tournaments.books.models import Closing, Reopening, Result
from tournaments.night.models import Action, Event, Line

__all__ = ["Action", "Closing", "Event", "Line", "Reopening", "Result"]
