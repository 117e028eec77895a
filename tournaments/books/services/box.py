from django.utils.translation import gettext as _

from payouts.models import Count
from tournaments.night.services.gate import Turn, command


@command
def count_box(turn: Turn, counted: int) -> str:
    expected = turn.night.tally.box
    Count.objects.create(
        page_id=turn.event.page_id, counted=counted, expected=expected, at=turn.now, by=turn.by
    )
    return _("Counted %s in the box") % turn.night.currency.short(counted)
