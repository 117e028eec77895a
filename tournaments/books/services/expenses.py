"""Money spent on a night, and money given towards its pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import services as clubs
from clubs.models import Club
from clubs.rules.refusal import Refusal
from payouts.models import Means, Purpose
from payouts.rules.cashbook import BOX, OUTSIDE, POT, Party, player
from payouts.rules.rounding import split
from tournaments.books.queries import accounts
from tournaments.night.models import Action
from tournaments.night.services.gate import Call, Turn, command


@dataclass(frozen=True)
class Expense:
    """Borne by the club, unless by the pool or by the players named."""

    what: str
    amount: int
    fronted_by: int | None = None  # Otherwise it came out of the box.
    on_pool: bool = False
    shared_by: Sequence[int] = ()


@command
def spend(turn: Turn, expense: Expense) -> str:
    what, amount, night = expense.what, expense.amount, turn.night
    parts = {"what": what, "amount": night.currency.short(amount)}
    if expense.on_pool and amount > (left := night.sheet.pool - night.sheet.top_up):
        message = _("The pool has only %s to give.") % night.currency.short(left)
        raise Refusal(message, field="amount")
    purpose = Purpose.POOL_EXPENSE if expense.on_pool else Purpose.EXPENSE
    if expense.fronted_by:
        source, parts["name"] = (
            player(turn.known(expense.fronted_by)),
            night.field.names[expense.fronted_by],
        )
        summary = _("%(what)s: %(amount)s, fronted by %(name)s")
    else:
        source, summary = BOX, _("%(what)s: %(amount)s from the box")
    turn.pen.record(purpose, Means.CASH, amount, source, OUTSIDE, note=what)
    shares = split(amount, len(expense.shared_by)) if expense.shared_by else []
    for member_id, share in zip(expense.shared_by, shares, strict=True):
        if share:
            turn.pen.adjust(Purpose.SHARE, Means.NETTED, player(turn.known(member_id)), share, what)
    turn.can_undo = True
    return summary % parts


@transaction.atomic
def add_from_pot(call: Call, club: Club, amount: int) -> Action:
    clubs.lock(club)  # The pot is the club's, so two nights must not draw on it at once.
    return _add_from_pot(call, amount)


@command
def _add_from_pot(turn: Turn, amount: int) -> str:
    if amount > (pot := accounts.pot(turn.event.club)):
        message = _("The season’s pot holds only %s.") % turn.night.currency.short(pot)
        raise Refusal(message, field="amount")
    return _add(turn, amount, _("The season’s pot"), Means.NETTED, POT, OUTSIDE)


@command
def add_from_member(turn: Turn, member_id: int, amount: int) -> str:
    """They owe it until they pay, as they would an entry."""
    giver = player(turn.known(member_id))
    return _add(turn, amount, turn.night.field.names[member_id], Means.NETTED, OUTSIDE, giver)


@command
def add_from_sponsor(turn: Turn, name: str, amount: int) -> str:
    return _add(turn, amount, name, Means.CASH, OUTSIDE, BOX)


def _add(turn: Turn, amount: int, giver: str, means: Means, source: Party, to: Party) -> str:
    turn.pen.record(Purpose.ADDED, means, amount, source, to, note=giver)
    turn.can_undo = True
    parts = {"giver": giver, "amount": turn.night.currency.short(amount)}
    return _("%(giver)s added %(amount)s to the pool") % parts
