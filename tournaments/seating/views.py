from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.rules.refusal import Refusal
from tournaments.night.models import Action
from tournaments.night.services.gate import Call
from tournaments.night.views.desk import Desk
from tournaments.seating import forms, services
from tournaments.seating.rules import Balance


def tables(request: HttpRequest, event_id: int) -> HttpResponse:
    return Desk(request, event_id).page("seating/tables.html")


@require_POST
def draw(request: HttpRequest, event_id: int) -> HttpResponse:
    desk, form = Desk(request, event_id), forms.DrawForm(request.POST)
    return desk.tap(form, lambda call: services.draw(call, again=form.cleaned_data["again"]))


@require_POST
def close_up(request: HttpRequest, event_id: int) -> HttpResponse:
    desk, form = Desk(request, event_id), forms.TableForm(request.POST)
    return desk.tap(form, lambda call: services.close_up(call, form.cleaned_data["table"]))


def balance(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    room = desk.night.room
    if not room or not isinstance(proposal := room.proposal(), Balance):
        raise Refusal(_("Nobody needs to move any more."))
    table = proposal.from_table
    return desk.render("seating/balance.html", table=table, seats=room.chart[table])


def move(request: HttpRequest, event_id: int, member_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    player, room = desk.player(member_id), desk.night.room
    if room is None:
        raise Refusal(_("Seating is off for this night. Turn it on in Set-up."))
    form = forms.SeatForm(desk.data, desk.event.club, locked=player.locked)

    def act(call: Call) -> Action:
        return services.move(
            call, member_id, form.cleaned_data["seat"], locked=form.cleaned_data["locked"]
        )

    return desk.sheet("seating/move.html", form, act, player=player, free=room.choices(player))
