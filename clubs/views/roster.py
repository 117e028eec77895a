from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from clubs import access, mail, services
from clubs.fields import refusals_shown_on
from clubs.forms import MemberForm, NameListForm, ticked_names
from clubs.models import Role
from clubs.once import records_once
from clubs.rules import name_list, names


@records_once
def roster(request: HttpRequest, club_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    members, form = me.club.members.current().by_name(), MemberForm(request.POST or None, me)
    if form.is_valid():
        [added] = services.add_members(me.club, [form.cleaned_data["name"]])
        if twins := [member.name for member in members if names.alike(member.name, added.name)]:
            notice = _("Added “%(name)s”. The roster also has %(twin)s: is that someone else?")
            messages.warning(request, notice % {"name": added.name, "twin": twins[0]})
        else:
            messages.success(request, _("%s is on the roster.") % added.name)
        return redirect("roster", club_id)
    former = me.club.members.former().by_name()
    context = {"me": me, "members": members, "former": former, "form": form}
    return render(request, "clubs/roster.html", context)


def import_names(request: HttpRequest, club_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    form, candidates = NameListForm(request.POST or None, request.FILES or None), []
    if form.is_valid():
        known = me.club.members.filter(is_erased=False).values_list("name", flat=True)
        candidates = name_list.compare(form.reading.names, known)
    return render(request, "clubs/import.html", {"me": me, "form": form, "candidates": candidates})


@require_POST
@records_once
def add_names(request: HttpRequest, club_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    count = len(services.add_members(me.club, ticked_names(request.POST.getlist("name"))))
    messages.success(request, ngettext("Added %d name.", "Added %d names.", count) % count)
    return redirect("roster", club_id)


@records_once
def member(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    found = get_object_or_404(me.club.members, pk=member_id, is_erased=False)
    if found.left_at:
        return render(request, "clubs/former_member.html", {"me": me, "member": found})
    form = MemberForm(request.POST or None, me, found)
    if form.is_valid():
        with refusals_shown_on(form):
            services.change_member(found, **form.changes)
            messages.success(request, _("Saved."))
            me.refresh_from_db()  # They may have just given up their own role.
            return redirect("roster", club_id) if me.is_organizer else redirect(me.club)
    others = me.club.members.filter(is_erased=False).exclude(pk=found.pk).by_name()
    context = {
        "me": me,
        "member": found,
        "form": form,
        "mail_is_on": mail.is_on(),
        "outranked": me.outranks(found),
        "twins": [other for other in others if names.alike(other.name, found.name)],
        "others": [other for other in others if me.outranks(other)],
    }
    return render(request, "clubs/member.html", context)


@require_POST
@records_once
def replace_link(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    services.replace_link(get_object_or_404(me.club.members.current(), pk=member_id))
    messages.success(request, _("Here is the new link. The old one no longer works."))
    return redirect("member", club_id, member_id)


@require_POST
@records_once
def detach_account(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ADMIN)
    others = me.club.members.current().exclude(pk=me.pk)
    services.detach_account(get_object_or_404(others, pk=member_id))
    messages.success(request, _("That account is out of the club, and the link is new."))
    return redirect("member", club_id, member_id)


@require_POST
@records_once
def bring_back(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ORGANIZER)
    found = services.bring_back(get_object_or_404(me.club.members, pk=member_id))
    messages.success(request, _("%s is back, with a new personal link.") % found.name)
    return redirect("member", club_id, member_id)
