"""Closing a night's books, and opening them again."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import services as clubs
from clubs.models import Club
from clubs.rules.refusal import Refusal
from tournaments.books.models import Balance, Closing, Reopening, Result
from tournaments.books.queries import accounts, closings
from tournaments.books.queries.statement import Statement
from tournaments.books.services.box import write_off_difference
from tournaments.night.models import Action
from tournaments.night.services.gate import Call, Turn, command, command_even_if_closed


@command
def close(turn: Turn, keeper_id: int | None = None) -> str:
    """The call's reason is the closing's note. The box stays with the keeper, or the caller."""
    _require_admin(turn)
    books = Statement(turn.night)
    if not books.is_decided and not books.is_refunded:
        raise Refusal(_("The books close when every paid place is decided, or all is refunded."))
    if books.difference:
        write_off_difference(turn)
    night, event = turn.night, turn.event
    keeper_id = turn.member(keeper_id) if keeper_id else turn.by.pk if turn.by else None
    if night.tally.box and not keeper_id:
        raise Refusal(_("Say who keeps what is left in the box."), field="keeper")
    closing = Closing.objects.create(
        club=event.club,
        event=event,
        name=event.name,
        date=event.local_start.date(),
        players=len(night.field.players),
        entries=night.field.entries,
        buy_in=night.terms.entry.price,
        chips=night.field.chips,
        sheet=night.sheet,
        box=night.tally.box,
        keeper_id=keeper_id,
        seal=closings.seal(night),
        note=turn.reason,
        at=turn.now,
        by=turn.by,
    )
    Result.objects.bulk_create(closings.results_of(night, closing))
    Balance.objects.bulk_create(closings.balances_of(night, closing))
    turn.can_undo = False
    return _("Closed the books")


@transaction.atomic
def reopen(call: Call) -> Action:
    """What was settled meanwhile comes onto the night, so that its desk does not ask again."""
    for club in Club.objects.filter(events=call.event_id):
        clubs.lock(club)
    return _reopen(call)


@command_even_if_closed
def _reopen(turn: Turn) -> str:
    _require_admin(turn)
    if turn.night.closing is None:
        raise Refusal(_("The books are already open."))
    turn.need_reason(_("Say why the books reopen."))
    Reopening.objects.create(
        closing=turn.night.closing, reason=turn.reason, at=turn.now, by=turn.by
    )
    left = accounts.left_off_the_desks(turn.night)
    for member_id, due in closings.dues(turn.night).items():
        if settled := left[member_id] - due:
            turn.pen.carry(member_id, settled)
    return _("Reopened the books")


def _require_admin(turn: Turn) -> None:
    if turn.by and not turn.by.is_admin:
        raise Refusal(_("Only a club admin closes or reopens the books."))
