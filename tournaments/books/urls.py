from django.urls import path

from tournaments.books import views

urlpatterns = [
    path("events/<int:event_id>/books/", views.books, name="books"),
    path("events/<int:event_id>/books/count/", views.count, name="count_box"),
]
