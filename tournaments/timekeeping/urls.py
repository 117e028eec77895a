from django.urls import path

from tournaments.timekeeping import views

urlpatterns = [
    path("clock/", views.controls, name="clock"),
    path("clock/time-left/", views.set_time_left, name="set_time_left"),
    path("clock/back/", views.rewind, name="rewind"),
    path("clock/message/", views.tell_room, name="tell_room"),
    path("clock/rehearsal/", views.rehearsal, name="rehearsal"),
    path("structure/", views.edit_structure, name="event_structure"),
    path("finish-by/", views.finish_by, name="finish_by"),
]
