"""Balances that outlive their night. The club's running account has those that belong to none."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import services as clubs
from clubs.models import Club, Member
from clubs.rules.refusal import Refusal
from tournaments.books.queries import accounts
from tournaments.night.models import Action
from tournaments.night.services.gate import Call, Turn, command


@transaction.atomic
def bring_forward(call: Call, club: Club, member_id: int) -> Action:
    """Make an open debt or credit tonight's, so that it nets with winnings or is paid here."""
    clubs.lock(club)  # Always the club before an event, so that two desks cannot deadlock.
    return _bring_forward(call, member_id)


@command
def _bring_forward(turn: Turn, member_id: int) -> str:
    name = turn.night.field.names[turn.known(member_id)]
    if not (balance := accounts.elsewhere(turn.event, member_id)[member_id]):
        raise Refusal(_("%s has nothing open from other nights.") % name)
    gather(turn.event.club, turn.by, member_id, but=turn.event.pk)
    turn.pen.carry(member_id, balance)
    turn.can_undo = True
    parts = {"name": name, "amount": turn.night.currency.short(abs(balance))}
    if balance < 0:
        return _("%(name)s’s earlier debt of %(amount)s now counts tonight") % parts
    return _("%(name)s’s earlier credit of %(amount)s now counts tonight") % parts


def gather(club: Club, by: Member | None, member_id: int, but: int | None = None) -> None:
    """Take a member's balances off the nights still open, so that no desk asks for them again."""
    for night in accounts.open_nights(club, member_id, but):
        if night.balance(member_id):
            _carry_off(Call(night.event.pk, by), member_id)


@command
def _carry_off(turn: Turn, member_id: int) -> str:
    if balance := turn.night.balance(member_id):
        turn.pen.carry(member_id, -balance)
    return _("Moved %s’s balance to the club’s accounts") % turn.night.field.names[member_id]
