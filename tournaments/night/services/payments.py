"""Money that changes hands apart from a purchase: a debt paid, a prize paid out."""

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from payouts.models import Means, Purpose
from payouts.rules import cashbook
from tournaments.night.services.gate import Turn, command
from tournaments.night.services.purchases import Tender


@command
def take(turn: Turn, member_id: int, amount: int, tender: Tender) -> str:
    owed = -turn.night.balance(turn.known(member_id))
    parts = _check(turn, member_id, amount, owed, _("%(name)s owes only %(due)s."))
    sides = cashbook.player(member_id), tender.till(turn)
    turn.pen.record(Purpose.PAYMENT, tender.means or Means.CASH, amount, *sides)
    if tender.means == Means.TRANSFER:
        return _("%(name)s paid %(amount)s by transfer") % parts
    return _("%(name)s paid %(amount)s in cash") % parts


@command
def pay_out(turn: Turn, member_id: int, amount: int, tender: Tender) -> str:
    due = turn.night.balance(turn.known(member_id))
    parts = _check(turn, member_id, amount, due, _("%(name)s is due only %(due)s."))
    sides = tender.till(turn), cashbook.player(member_id)
    turn.pen.record(Purpose.PAYOUT, tender.means or Means.CASH, amount, *sides)
    if tender.means == Means.TRANSFER:
        return _("Paid %(name)s %(amount)s by transfer") % parts
    return _("Paid %(name)s %(amount)s in cash") % parts


def _check(turn: Turn, member_id: int, amount: int, due: int, too_much: str) -> dict[str, str]:
    short, name = turn.night.currency.short, turn.night.field[member_id].name
    parts = {"name": name, "amount": short(amount), "due": short(due)}
    if due <= 0:
        raise Refusal(_("That is already settled with %s.") % name)
    if not 0 < amount <= due:
        raise Refusal(
            too_much % parts if amount else _("Type an amount above zero."), field="amount"
        )
    turn.can_undo = True
    return parts
