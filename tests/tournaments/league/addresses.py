from clubs.models import Role
from tests.tournaments.history.files import bring_in
from tests.tournaments.league.seasons import season_of

PAGES = [
    "league",
    "season",
    "points",
    "results",
    "result",
    "league_players",
    "career",
    "event_result",
]

RULES = {
    **dict.fromkeys(PAGES, Role.PLAYER),
    **dict.fromkeys([f"personal_{name}" for name in PAGES], "anyone"),
    **dict.fromkeys(["new_season", "edit_season", "delete_season"], Role.ORGANIZER),
    "public_result": "anyone",
}


def arguments(cast, name):
    if name not in RULES:
        return {}
    return {
        "season_id": season_of(cast.club).pk,
        "closing_id": bring_in(cast.admin).closings.first().pk,
        "secret": cast.player.token,
    }
