from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from clubs import access, links, mail
from clubs.models import Member
from tournaments.calendar.queries import diary, signatures
from tournaments.calendar.queries.diary import Viewer
from tournaments.calendar.queries.series import running
from tournaments.calendar.services.series import plan_ahead
from tournaments.calendar.views import viewers
from tournaments.league.queries import seasons

NIGHTS_ON_A_PAGE = 50


def home(request: HttpRequest) -> HttpResponse:
    match list(access.memberships(request)):
        case []:
            return redirect("new_club")
        case [me]:
            return redirect(me.club)
        case members:
            plan_ahead([member.club for member in members])
            found = diary.diary([Viewer(member) for member in members], timezone.now())
            return render(request, "calendar/home.html", {"members": members, "diary": found})


def club(request: HttpRequest, club_id: int) -> HttpResponse:
    viewer = Viewer(access.member(request, club_id))
    return render(request, "calendar/club.html", _club_home(request, viewer))


def personal(request: HttpRequest, holder: Member) -> HttpResponse:
    context = _club_home(request, Viewer(holder, by_link=True))
    return render(request, "calendar/personal.html", context)


def past_nights(
    request: HttpRequest, club_id: int = 0, holder: Member | None = None
) -> HttpResponse:
    viewer = viewers.at_club(request, club_id, holder)
    events = diary.past(viewer.member.club.events.all(), timezone.now())
    page = Paginator(events, NIGHTS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "listings": diary.listings([viewer], list(page))}
    return render(request, "calendar/past.html", viewers.frame(viewer) | context)


def _club_home(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    member, now = viewer.member, timezone.now()
    plan_ahead([member.club])
    feed = links.shareable(request, signatures.path("feed", member))
    return viewers.frame(viewer) | {
        "diary": diary.diary([viewer], now),
        "all_series": running(member.club, now),
        "league": seasons.current(member.club),
        "feed": feed,
        "subscribe": "webcal:" + feed.partition(":")[2],
        "mail_settings": mail.is_on() and signatures.path("opt_out", member),
    }
