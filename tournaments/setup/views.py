from datetime import datetime, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import access
from clubs.fields import refusals_shown_on
from clubs.forms import ClubSettingsForm
from clubs.models import Club, Role
from clubs.once import records_once
from tournaments.night.views.desk import Desk
from tournaments.setup import queries, services
from tournaments.setup.forms.event import DetailsForm, LibraryForm, RowsForm
from tournaments.setup.forms.terms import TermsForm
from tournaments.setup.rules import Setup, first_setup
from tournaments.setup.services import Details

SOON = timedelta(hours=3)  # A night that starts later is first shared, not run.


@records_once
def new_event(request: HttpRequest, club_id: int) -> HttpResponse:
    me, data = access.member(request, club_id, Role.ORGANIZER), request.POST or None
    last = queries.last_night(me.club)
    copied = queries.setup_of(last) if last else None
    library = LibraryForm(data, me.club, copied, request.GET.get("structure", ""))
    start = library.with_structure(copied or first_setup(me.club.currency))
    name, place = (last.name, last.place) if last else (_("Poker night"), "")
    form = DetailsForm(data, me.club, Details(name, _next_half_hour(), place))
    rows, terms_form = (
        RowsForm(data, start.structure),
        TermsForm(data, start.terms, me.club.currency),
    )
    terms = terms_form.read_terms(rows.structure) if rows.is_valid() else None
    if terms and form.is_valid() and library.is_valid():
        setup = Setup(rows.structure, terms, library.read_plan(start.plan))
        event = services.create_event(me.club, form.details, setup, me)
        is_later = event.starts_at > timezone.now() + SOON
        return redirect("event" if is_later else "desk", event.pk)
    context = {"me": me, "form": form, "library": library, "rows": rows, "terms": terms_form}
    return render(request, "setup/new.html", context)


def set_up(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    event, night = desk.event, desk.night
    form = DetailsForm(desk.data, event.club, Details(event.name, event.starts_at, event.place))
    terms_form = TermsForm(desk.data, night.terms, night.currency)
    if (terms := terms_form.read_terms(night.clock.structure)) and form.is_valid():
        with refusals_shown_on(form, terms_form):
            return desk.leave(services.change(desk.call(form), form.details, terms))
    return desk.page("setup/change.html", form=form, terms=terms_form)


@records_once
def club_settings(request: HttpRequest, club_id: int) -> HttpResponse:
    me = access.member(request, club_id, Role.ADMIN)
    form = ClubSettingsForm(request.POST or None, instance=Club.objects.get(pk=club_id))
    if form.is_valid():
        with refusals_shown_on(form):
            services.save_club(form.instance)
            messages.success(request, _("Saved."))
            return redirect("club_settings", club_id)
    return render(request, "setup/club.html", {"me": me, "form": form})


def _next_half_hour() -> datetime:
    now = timezone.localtime().replace(second=0, microsecond=0)
    return now + timedelta(minutes=30 - now.minute % 30)
