from clubs.models import Role
from tests.tournaments.calendar.fridays import pattern
from tournaments.calendar.queries.signatures import signature
from tournaments.calendar.services import series

BY_LINK = """
    personal personal_past_nights personal_event personal_answer personal_guests personal_event_file
"""
FOR_PLAYERS = "club past_nights event answer guests event_file"
FOR_ORGANIZERS = """
    start_now new_series series_dates series plan_further end_series change_series
    answers cancel_event put_back_on
"""

RULES = {
    "home": "signed in",
    **dict.fromkeys([*BY_LINK.split(), "rsvp", "feed", "opt_out"], "anyone"),
    **dict.fromkeys(FOR_PLAYERS.split(), Role.PLAYER),
    **dict.fromkeys(FOR_ORGANIZERS.split(), Role.ORGANIZER),
}


def arguments(cast, name):
    if name in BY_LINK.split():
        return {"secret": cast.player.token}
    if name in ("feed", "opt_out"):
        return {"member_id": cast.player.pk, "signature": signature(name, cast.player)}
    if name in ("series", "plan_further", "end_series"):
        return {"series_id": series.start(cast.club, pattern(weeks=12)).pk}
    return {}
