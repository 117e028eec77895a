"""Django looks for an app's models here. Each lives with its topic."""

from tournaments.books.models import Balance, Closing, Reopening, Result
from tournaments.calendar.models import Occurrence, Reminder, Rsvp, Series
from tournaments.night.models import Action, Event, Line

__all__ = [
    "Action",
    "Balance",
    "Closing",
    "Event",
    "Line",
    "Occurrence",
    "Reminder",
    "Reopening",
    "Result",
    "Rsvp",
    "Series",
]
