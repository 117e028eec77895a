from collections.abc import Callable

from django.http import HttpResponse
from django.urls import include, path

from tournaments.calendar.views.viewers import by_link
from tournaments.league.views import players, results, seasons

# Each is served in the club, and again at a member's personal link.
PAGES: list[tuple[str, Callable[..., HttpResponse], str]] = [
    ("", seasons.standings, "league"),
    ("seasons/<int:season_id>/", seasons.standings, "season"),
    ("seasons/<int:season_id>/players/<int:member_id>/", seasons.points, "points"),
    ("results/", results.all_results, "results"),
    ("results/<int:closing_id>/", results.result, "result"),
    ("players/", players.players, "league_players"),
    ("players/<int:member_id>/", players.player, "career"),
]

in_a_club = [
    *(path(route, view, name=name) for route, view, name in PAGES),
    path("seasons/new/", seasons.new_season, name="new_season"),
    path("seasons/<int:season_id>/edit/", seasons.edit_season, name="edit_season"),
    path("seasons/<int:season_id>/delete/", seasons.delete_season, name="delete_season"),
]
at_a_link = [path(route, by_link(view), name=f"personal_{name}") for route, view, name in PAGES]

urlpatterns = [
    path("clubs/<int:club_id>/league/", include(in_a_club)),
    path("me/<secret>/league/", include(at_a_link)),
    path("events/<int:event_id>/result/", results.event_result, name="event_result"),
    path(
        "me/<secret>/events/<int:event_id>/result/",
        by_link(results.event_result),
        name="personal_event_result",
    ),
    path("live/<slug:token>/result/", results.public_result, name="public_result"),
]
