"""Django looks for an app's models here. Each lives with its topic."""

from tournaments.books.models import Balance, Closing, Reopening, Result
from tournaments.calendar.models import Occurrence, Reminder, Rsvp, Series
from tournaments.history.models import Import
from tournaments.league.models import Exclusion, Season
from tournaments.night.models import Action, Event, Line

__all__ = [
    "Action",
    "Balance",
    "Closing",
    "Event",
    "Exclusion",
    "Import",
    "Line",
    "Occurrence",
    "Reminder",
    "Reopening",
    "Result",
    "Rsvp",
    "Season",
    "Series",
]
