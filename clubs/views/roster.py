from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import access, services
from clubs.fields import refusals_shown_on
from clubs.forms import MemberForm
from clubs.models import Member, Role
from clubs.once import records_once
from clubs.rules import names


@records_once
def roster(request: HttpRequest, club_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    members = sorted(me.club.members.current(), key=lambda member: names.fold(member.name))
    form = MemberForm(request.POST or None, instance=Member(club=me.club), editor=me)
    if form.is_valid():
        added = form.save()
        if twins := [member.name for member in members if names.alike(member.name, added.name)]:
            notice = _("Added %(name)s. The roster also has %(twin)s: is that someone else?")
            messages.warning(request, notice % {"name": added.name, "twin": twins[0]})
        return redirect("roster", club_id)
    return render(request, "clubs/roster.html", {"me": me, "members": members, "form": form})


@records_once
def member(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    found = get_object_or_404(me.club.members.current(), pk=member_id)
    form = MemberForm(request.POST or None, instance=found, editor=me)
    if form.is_valid():
        with refusals_shown_on(form):
            services.save_member(found)
            return redirect("roster", club_id)
    return render(request, "clubs/member.html", {"me": me, "member": found, "form": form})


@require_POST
@records_once
def replace_link(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    services.replace_link(get_object_or_404(me.club.members.current(), pk=member_id))
    messages.success(request, _("Here is the new link. The old one no longer works."))
    return redirect("member", club_id, member_id)
