"""Closing a night's books, and opening them again."""

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from tournaments.books.models import Closing, Reopening, Result
from tournaments.books.queries import closings
from tournaments.night.services.gate import Turn, command, command_even_if_closed


@command
def close(turn: Turn) -> str:
    """The call's reason is kept as the closing's note."""
    _require_admin(turn)
    night, event = turn.night, turn.event
    if not (night.is_over and night.is_final):
        raise Refusal(_("The books close when every paid place is decided."))
    minutes, planned_minutes = closings.lengths(night)
    closing = Closing.objects.create(
        club=event.club,
        event=event,
        name=event.name,
        date=event.local_start.date(),
        players=len(night.field.players),
        entries=night.field.entries,
        buy_in=night.terms.entry.price,
        chips=night.field.chips,
        minutes=minutes,
        planned_minutes=planned_minutes,
        sheet=night.sheet,
        note=turn.reason,
        at=turn.now,
        by=turn.by,
    )
    results = closings.results_of(night)
    for result in results:
        result.closing = closing
    Result.objects.bulk_create(results)
    return _("Closed the books")


@command_even_if_closed
def reopen(turn: Turn) -> str:
    _require_admin(turn)
    if turn.night.closing is None:
        raise Refusal(_("The books are already open."))
    turn.need_reason(_("Say why the books reopen."))
    Reopening.objects.create(
        closing=turn.night.closing, reason=turn.reason, at=turn.now, by=turn.by
    )
    return _("Reopened the books")


def _require_admin(turn: Turn) -> None:
    if turn.by and not turn.by.is_admin:
        raise Refusal(_("Only a club admin closes or reopens the books."))
