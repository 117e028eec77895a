from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from clubs import access as clubs
from payouts.rules.explain import plan_in_words
from tournaments import access
from tournaments.calendar.queries import diary
from tournaments.night import queries
from tournaments.night.models import Event
from tournaments.night.rules.announcement import prices


def home(request: HttpRequest) -> HttpResponse:
    match list(clubs.memberships(request)):
        case []:
            return redirect("new_club")
        case [me]:
            return redirect(me.club)
        case members:
            events = Event.objects.filter(club__in=[member.club for member in members])
            context = {"members": members, "diary": diary(events, timezone.now())}
            return render(request, "calendar/home.html", context)


def club(request: HttpRequest, club_id: int) -> HttpResponse:
    me = clubs.member(request, club_id)
    context = {"me": me, "diary": diary(me.club.events.all(), timezone.now())}
    return render(request, "calendar/club.html", context)


def event(request: HttpRequest, event_id: int) -> HttpResponse:
    me, found = access.event(request, event_id)
    night = queries.load(found)
    context = {
        "me": me,
        "event": found,
        "night": night,
        "prices": prices(night.terms, night.currency),
        "plan": [] if night.hides_prizes else plan_in_words(found.plan, night.currency),
        "rows": zip(night.clock.structure.numbers, night.clock.structure.rows, strict=True),
    }
    return render(request, "calendar/event.html", context)


@login_not_required
def personal(request: HttpRequest, secret: str) -> HttpResponse:
    member = clubs.link_holder(secret)
    context = {"holder": member, "diary": diary(member.club.events.all(), timezone.now())}
    return render(request, "calendar/personal.html", context)
