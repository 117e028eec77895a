"""Mending mistakes. Nothing is erased: a new line points at the old one."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.rules.refusal import Refusal
from payouts.models import Payment
from payouts.queries.cashbook import has_gone_back, in_force
from payouts.rules import cashbook
from tournaments.books.queries import accounts
from tournaments.night import queries
from tournaments.night.models import Line
from tournaments.night.rules.field import unsupported
from tournaments.night.rules.lines import ENTRIES, Fact, Kind, standing, voided
from tournaments.night.services.gate import Turn, command
from tournaments.night.services.purchases import check_limit


class Money(TextChoices):
    """What became of the money for a purchase that is voided."""

    NEVER_RECEIVED = "never", gettext_lazy("It was never received")
    HANDED_BACK = "back", gettext_lazy("It is handed back")
    KEPT = "kept", gettext_lazy("It is kept as credit")


@command
def undo(turn: Turn, key: str) -> str:
    """Take back the night's latest action, or the caller's own latest, with its payments."""
    open_to_undo = queries.undoable(turn.event)
    action = open_to_undo.filter(key=key).first()
    if action is None:
        raise Refusal(_("That has already been undone."))
    lines = set(action.lines.values_list("pk", flat=True))
    voided_since = lines & voided(turn.night.facts)
    if voided_since or action not in (
        open_to_undo.first(),
        open_to_undo.filter(by=turn.by).first(),
    ):
        raise Refusal(_("More has happened since. Void the line from the ledger instead."))
    turn.undoes, turn.reason = action, _("Recorded by mistake")
    turn.void(*lines)
    for payment in filter(None, map(in_force, turn.event.club.payments.filter(key=key))):
        cancel(turn, payment)
    return _("Undone: %s") % action.summary


def cancel(turn: Turn, payment: Payment) -> None:
    """Refused where the money has moved on, and would count twice."""
    if has_gone_back(payment):
        raise Refusal(_("That money has since been returned or settled, so its line must stay."))
    turn.pen.cancel(payment)
    if payment.destination == cashbook.POT and accounts.pot(turn.event.club) < 0:
        raise Refusal(_("That went back to the season’s pot, and another night has drawn on it."))


@command
def void(turn: Turn, line_id: int, money: Money | None = None) -> str:
    line = _standing_line(turn, line_id)
    turn.void(line.pk)
    if line.kind == Kind.KNOCKOUT:
        raise Refusal(_("Void the bust-out, and record it again with the right knockout."))
    if line.kind != Kind.RESERVATION:
        turn.need_reason(_("Say why this line is void."))
    return_money(turn, line, money)
    return _("Voided “%s”") % line


def return_money(turn: Turn, line: Line, money: Money | None) -> None:
    if payment := in_force(line.payment):
        if money is None:
            raise Refusal(_("It was paid. Say what became of the money."), field="money")
        if money == Money.NEVER_RECEIVED:
            turn.pen.cancel(payment)
        elif money == Money.HANDED_BACK:
            turn.pen.refund(payment)


@command
def move_to_player(turn: Turn, line_id: int, member_id: int) -> str:
    """The line was recorded for the wrong player. It moves, with those that rest on it."""
    line, field = _standing_line(turn, line_id), turn.night.field
    if line.member_id is None or line.member_id == turn.member(member_id):
        raise Refusal(_("Choose another player than the one on the line."), field="member")
    if line.kind == Kind.SEAT:
        raise Refusal(_("A seat is not moved here. Move them to another seat at the tables."))
    if line.kind in (Kind.REBUY, Kind.ADDON) and field[member_id].is_out:
        message = _("%s is out. Void this line, and add theirs in Books, as a forgotten purchase.")
        raise Refusal(message % field.names[member_id])
    facts = standing(turn.night.facts)
    resting = unsupported(field.names, [fact for fact in facts if fact.id != line.pk])
    moving = {line.pk, *(fact.id for fact in resting)}
    seats = _seats_taken_with(moving, [f for f in facts if f.member_id == line.member_id])
    tagging_along = {fact.id for fact in facts if fact.target_id in moving}
    turn.void(*moving, *seats)
    copies: dict[int | None, int] = {}
    for old in turn.event.lines.filter(pk__in=moving | tagging_along).order_by("pk"):
        owner = member_id if old.member_id == line.member_id else old.member_id
        if old.pk in tagging_along and old.member_id == member_id:
            owner = line.member_id  # The two were mixed up: the winner of the hand was busted.
        check_limit(turn, turn.night.field[member_id], Kind(old.kind))
        figures = {name: getattr(old, name) for name in Fact._fields[4:]}
        copies[old.pk] = turn.write(
            Kind(old.kind),
            owner,
            target_id=copies.get(old.target_id, old.target_id),
            payment=_move_payment(turn, old, member_id),
            **figures,
        ).pk
    turn.night.field.check_exit(turn.night.field[member_id])
    wrong = field[line.member_id]
    if seats and (seat := wrong.seat) and seat not in turn.night.field.seats:
        turn.write(Kind.SEAT, member_id, table=seat.table, seat=seat.number, locked=wrong.locked)
    turn.reason = turn.reason or _("Recorded for the wrong player")
    return _("Moved “%(line)s” to %(name)s") % {"line": line, "name": field.names[member_id]}


def _standing_line(turn: Turn, line_id: int) -> Line:
    if line_id not in {fact.id for fact in standing(turn.night.facts)}:
        raise Refusal(_("That line is already void."))
    line = turn.event.lines.get(pk=line_id)
    if line.target and line.target.kind == Kind.DEAL:
        raise Refusal(_("That place is part of the deal. Void the deal instead."))
    return line


def _seats_taken_with(moving: set[int], own: list[Fact]) -> list[int]:
    """Those of a player's seat lines that follow a reservation or an entry which is moving."""
    found, follows = [], False
    for fact in own:
        if fact.kind in (Kind.RESERVATION, *ENTRIES):
            follows = fact.id in moving
        elif fact.kind == Kind.SEAT and follows:
            found.append(fact.id)
    return found


def _move_payment(turn: Turn, old: Line, member_id: int) -> Payment | None:
    if (payment := in_force(old.payment)) is None:
        return None
    turn.pen.cancel(payment)
    sides = cashbook.player(member_id), payment.destination
    return turn.pen.record(payment.purpose, payment.means, payment.amount, *sides)
