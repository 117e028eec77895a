"""The box: its float, its count, and money handed in and out of it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from payouts.models import Count, Means, Purpose
from payouts.rules.cashbook import BOX, holder
from tournaments.books.queries.statement import Statement
from tournaments.night.services.gate import Turn, command


@command
def lend_float(turn: Turn, member_id: int, amount: int) -> str:
    turn.pen.record(Purpose.FLOAT, Means.CASH, amount, holder(turn.known(member_id)), BOX)
    turn.can_undo = True
    return _("%(name)s lent a float of %(amount)s") % _words(turn, member_id, amount)


@command
def take_out(turn: Turn, member_id: int, amount: int) -> str:
    """A float goes back, or someone takes the club's money into their care."""
    parts = _words(turn, turn.known(member_id), amount)
    if amount > (box := turn.night.tally.box):
        message = _("The box should hold only %s.") % turn.night.currency.short(box)
        raise Refusal(message, field="amount")
    turn.pen.record(Purpose.HANDOVER, Means.CASH, amount, BOX, holder(member_id))
    turn.can_undo = True
    return _("%(name)s took %(amount)s from the box") % parts


@command
def count_box(turn: Turn, counted: int) -> str:
    night = turn.night
    Count.objects.create(
        page_id=turn.event.page_id,
        counted=counted,
        expected=night.tally.box,
        payments_seen=night.payments.count(),
        at=turn.now,
        by=turn.by,
    )
    return _("Counted %s in the box") % night.currency.short(counted)


@command
def write_off(turn: Turn) -> str:
    return write_off_difference(turn)


def write_off_difference(turn: Turn) -> str:
    if not (difference := Statement(turn.night).difference):
        raise Refusal(_("There is no difference to write off."))
    amount = turn.night.currency.short(abs(difference))
    state = _("The box is %s over.") if difference > 0 else _("The box is %s short.")
    turn.need_reason(f"{state % amount} {_('Mend that, or write it off with a note.')}")
    pen = replace(turn.pen, belated=True)
    pen.adjust(Purpose.DIFFERENCE, Means.WRITTEN_OFF, BOX, difference, turn.reason)
    turn.changed()
    turn.can_undo = True
    return _("Wrote off a difference of %s") % amount


def _words(turn: Turn, member_id: int, amount: int) -> dict[str, str]:
    return {"name": turn.night.field.names[member_id], "amount": turn.night.currency.short(amount)}
