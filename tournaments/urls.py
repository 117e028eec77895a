from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.calendar.urls")),
    path("", include("tournaments.setup.urls")),
    path("", include("tournaments.live.urls")),
    path("events/<int:event_id>/", include("tournaments.night.urls")),
    path("events/<int:event_id>/", include("tournaments.timekeeping.urls")),
    path("events/<int:event_id>/", include("tournaments.seating.urls")),
    path("events/<int:event_id>/", include("tournaments.prizes.urls")),
    path("", include("tournaments.books.urls")),
    path("clubs/<int:club_id>/", include("tournaments.roster.urls")),
    path("", include("tournaments.league.urls")),
    path("clubs/<int:club_id>/league/import/", include("tournaments.history.urls")),
]
