"""Calling a night off. Its answers and reservations are kept, in case it is put back on."""

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from tournaments.night.services.gate import Turn, command, command_even_if_closed


@command_even_if_closed
def cancel(turn: Turn) -> str:
    if turn.night.field.purchases:
        raise Refusal(_("Players have entered. Refund the night from its books first."))
    turn.event.cancelled_at = turn.event.cancelled_at or turn.now
    return _("Cancelled the night")


@command
def put_back_on(turn: Turn) -> str:
    turn.event.cancelled_at = None
    return _("Put the night back on")
