"""A night that was cancelled or abandoned."""

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from clubs.rules.wording import listed
from payouts.models import Purpose
from tournaments.books.queries.statement import Statement
from tournaments.night.rules.lines import Kind, standing
from tournaments.night.services.gate import Turn, command
from tournaments.night.services.windows import close_all


@command
def refund_night(turn: Turn, *, hand_back: bool) -> str:
    """Nobody is charged and nobody wins. What was paid goes back, or stays as credit.

    Expenses stay, since the money is spent: what the pool bore now falls to the club.
    """
    turn.need_reason(_("Say why the night is refunded."))
    books = Statement(turn.night)
    if books.is_refunded:
        raise Refusal(_("This night has already been refunded."))
    rulings = (Kind.CLOSE, Kind.REOPEN)
    turn.void(*(fact.id for fact in standing(turn.night.facts) if fact.kind not in rulings))
    close_all(turn)
    for gift in books.standing:
        if gift.purpose == Purpose.ADDED:
            turn.pen.record(
                Purpose.ADDED,
                gift.means,
                gift.amount,
                gift.destination,
                gift.source,
                note=gift.note,
            )
    turn.changed()
    if not hand_back:
        return _("Called the night off, and kept what was paid as credit")
    dues = Statement(turn.night).dues
    for paid in books.standing:
        member_id = paid.from_member_id or 0
        if paid.purpose == Purpose.PAYMENT and (amount := min(paid.amount, dues[member_id])) > 0:
            turn.pen.record(Purpose.REFUND, paid.means, amount, paid.destination, paid.source)
            dues[member_id] -= amount
    if due := [turn.night.field.names[pk] for pk in +dues]:
        return _("Called the night off, and refunded its payments. Still due: %s") % listed(due)
    return _("Called the night off, and refunded everyone")
