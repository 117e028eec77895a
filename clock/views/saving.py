"""From a calculator to one's club. The result rides in the address, so it survives signing in."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse

from clubs import access
from clubs.models import Role
from clubs.views.clubs import new_club


def choose_club(request: HttpRequest, page: str) -> HttpResponse:
    """Open a club's `page` on these inputs, first asking which club or starting one."""
    query = request.GET.urlencode(safe=",/:")
    choices = [
        (me.club, f"{reverse(page, args=[me.club_id])}?{query}")
        for me in access.memberships(request).filter(role__gte=Role.ORGANIZER)
    ]
    match choices:
        case []:
            response = new_club(request)
            founded = isinstance(response, HttpResponseRedirect)
            return redirect(request.get_full_path()) if founded else response
        case [(_club, address)]:
            return redirect(address)
        case _:
            return render(request, "clock/choose_club.html", {"choices": choices})
