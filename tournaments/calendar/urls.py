from django.urls import include, path

from tournaments.calendar.views import events, homes, series, subscriptions
from tournaments.calendar.views.viewers import by_link

in_a_club = [
    path("", homes.club, name="club"),
    path("events/past/", homes.past_nights, name="past_nights"),
    path("events/now/", events.start_now, name="start_now"),
    path("series/new/", series.new_series, name="new_series"),
    path("series/dates/", series.preview, name="series_dates"),
    path("series/<int:series_id>/", series.series, name="series"),
    path("series/<int:series_id>/further/", series.plan_further, name="plan_further"),
    path("series/<int:series_id>/end/", series.end_series, name="end_series"),
]

at_an_event = [
    path("", events.event, name="event"),
    path("answer/", events.answer, name="answer"),
    path("guests/", events.guests, name="guests"),
    path("night.ics", subscriptions.event_file, name="event_file"),
    path("answers/", events.answers, name="answers"),
    path("cancel/", events.cancel, name="cancel_event"),
    path("back-on/", events.put_back_on, name="put_back_on"),
    path("and-later/", series.change_series, name="change_series"),
]

at_a_personal_link = [
    path("", by_link(homes.personal), name="personal"),
    path("events/past/", by_link(homes.past_nights), name="personal_past_nights"),
    path("events/<int:event_id>/", by_link(events.event), name="personal_event"),
    path("events/<int:event_id>/answer/", by_link(events.answer), name="personal_answer"),
    path("events/<int:event_id>/guests/", by_link(events.guests), name="personal_guests"),
    path(
        "events/<int:event_id>/night.ics",
        by_link(subscriptions.event_file),
        name="personal_event_file",
    ),
]

urlpatterns = [
    path("", homes.home, name="home"),
    path("clubs/<int:club_id>/", include(in_a_club)),
    path("events/<int:event_id>/", include(at_an_event)),
    path("me/<secret>/", include(at_a_personal_link)),
    path("rsvp/<slug:token>/", events.rsvp, name="rsvp"),
    path("feeds/<int:member_id>/<slug:signature>.ics", subscriptions.feed, name="feed"),
    path("mail/<int:member_id>/<slug:signature>/", subscriptions.opt_out, name="opt_out"),
]
