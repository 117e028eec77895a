from django.urls import path

from tournaments.calendar import views

urlpatterns = [
    path("", views.home, name="home"),
    path("clubs/<int:club_id>/", views.club, name="club"),
    path("events/<int:event_id>/", views.event, name="event"),
    path("me/<secret>/", views.personal, name="personal"),
]
