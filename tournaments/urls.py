from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path


def home(request: HttpRequest, club_id: int = 0, secret: str = "") -> HttpResponse:
    return render(request, "base.html")


urlpatterns = [
    path("", home, name="home"),
    path("clubs/<int:club_id>/", home, name="club"),
    path("clubs/<int:club_id>/settings/", home, name="club_settings"),
    path("me/<secret>/", home, name="personal"),
]
