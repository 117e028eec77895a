from django.urls import path

from tournaments.seating import views

urlpatterns = [
    path("tables/", views.tables, name="tables"),
    path("tables/draw/", views.draw, name="draw_seats"),
    path("tables/balance/", views.balance, name="balance_tables"),
    path("tables/close-up/", views.close_up, name="close_up"),
    path("players/<int:member_id>/seat/", views.move, name="move_seat"),
]
