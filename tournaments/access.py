"""Who may reach an event."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs import access
from clubs.models import Member, Role
from tournaments.night.models import Event


def event(request: HttpRequest, event_id: int, role: Role = Role.PLAYER) -> tuple[Member, Event]:
    found = get_object_or_404(Event, pk=event_id)
    me = access.member(request, found.club_id, role)
    found.club = me.club
    return me, found


def public_event(token: str) -> Event:
    found = get_object_or_404(Event.objects.select_related("club"), token=token)
    timezone.activate(found.club.zone)
    return found
