"""Mending mistakes. Nothing is erased: a new line points at the old one."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.rules.refusal import Refusal
from payouts.models import Payment
from payouts.queries.cashbook import in_force
from payouts.rules import cashbook
from tournaments.night import queries
from tournaments.night.models import Line
from tournaments.night.rules.field import unsupported
from tournaments.night.rules.lines import Fact, Kind, standing, voided
from tournaments.night.services.gate import Turn, command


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
    for payment in filter(None, map(in_force, turn.night.payments.filter(key=key))):
        turn.pen.cancel(payment)
    return _("Undone: %s") % action.summary


@command
def void(turn: Turn, line_id: int, money: Money | None = None) -> str:
    line = _standing_line(turn, line_id)
    turn.void(line.pk)
    if line.kind == Kind.KNOCKOUT:
        raise Refusal(_("Void the bust-out, and record it again with the right knockout."))
    if line.kind != Kind.RESERVATION:
        turn.need_reason(_("Say why this line is void."))
    if payment := in_force(line.payment):
        if money is None:
            raise Refusal(_("It was paid. Say what became of the money."), field="money")
        if money == Money.NEVER_RECEIVED:
            turn.pen.cancel(payment)
        elif money == Money.HANDED_BACK:
            turn.pen.refund(payment)
    return _("Voided “%s”") % line


@command
def move_to_player(turn: Turn, line_id: int, member_id: int) -> str:
    """The line was recorded for the wrong player. It moves, with those that rest on it."""
    line, field = _standing_line(turn, line_id), turn.night.field
    if line.member_id in (None, turn.member(member_id)):
        raise Refusal(_("Choose another player than the one on the line."), field="member")
    facts = standing(turn.night.facts)
    moving = {line.pk} | {
        f.id for f in unsupported(field.names, [f for f in facts if f != line.fact])
    }
    moving |= {f.id for f in facts if f.kind == Kind.SEAT and _seats_moved_entry(f, facts, moving)}
    tagging_along = {fact.id for fact in facts if fact.target_id in moving}
    turn.void(*moving)
    copies: dict[int | None, int] = {}
    for old in turn.event.lines.filter(pk__in=moving | tagging_along).order_by("pk"):
        owner = member_id if old.member_id == line.member_id else old.member_id
        if old.pk in tagging_along and old.member_id == member_id:
            owner = line.member_id  # The two were mixed up: the winner of the hand was busted.
        figures = {name: getattr(old, name) for name in Fact._fields[4:]}
        copies[old.pk] = turn.write(
            Kind(old.kind),
            owner,
            target_id=copies.get(old.target_id, old.target_id),
            payment=_move_payment(turn, old, member_id),
            **figures,
        ).pk
    turn.reason = turn.reason or _("Recorded for the wrong player")
    return _("Moved “%(line)s” to %(name)s") % {"line": line, "name": field.names[member_id]}


def _standing_line(turn: Turn, line_id: int) -> Line:
    if line_id not in {fact.id for fact in standing(turn.night.facts)}:
        raise Refusal(_("That line is already void."))
    return turn.event.lines.get(pk=line_id)


def _seats_moved_entry(seat: Fact, facts: list[Fact], moving: set[int]) -> bool:
    joins = (Kind.RESERVATION, Kind.ENTRY, Kind.REENTRY)
    earlier = [
        f.id for f in facts if f.member_id == seat.member_id and f.kind in joins and f.id < seat.id
    ]
    return bool(earlier) and earlier[-1] in moving


def _move_payment(turn: Turn, old: Line, member_id: int) -> Payment | None:
    if (payment := in_force(old.payment)) is None:
        return None
    turn.pen.cancel(payment)
    sides = cashbook.player(member_id), payment.destination
    return turn.pen.record(payment.purpose, payment.means, payment.amount, *sides)
