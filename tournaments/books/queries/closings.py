"""The stored results of closed nights, and what a night would store if it closed now."""

from collections import Counter
from datetime import timedelta

from django.db.models import QuerySet

from clock.models import Snapshot
from clock.rules.length import expected_minutes
from clubs.models import Club
from tournaments.books.models import Closing, Result
from tournaments.night.queries import Night


def in_force(club: Club) -> QuerySet[Closing]:
    """The nights that were played and stand closed, oldest first."""
    standing = Closing.objects.filter(club=club, reopening=None, players__gt=0)
    return standing.defer("sheet").order_by("date", "pk")


def results_in_force(club: Club) -> QuerySet[Result]:
    return Result.objects.filter(closing__club=club, closing__reopening=None)


def results_of(night: Night) -> list[Result]:
    """Unsaved, and best first."""
    bust_outs = night.field.bust_outs.values()
    knockouts = Counter(fact.member_id for each in bust_outs for fact in each.knockouts)
    return [
        Result(
            member_id=member_id,
            place=place.first if place.is_known else None,
            shared=place.shared if place.is_known else 1,
            entries=night.field[member_id].entries,
            spend=night.field[member_id].charged,
            prize=night.prizes[member_id],
            bounties=night.bounties[member_id],
            knockouts=knockouts[member_id],
        )
        for member_id, place in night.places.items()
    ]


def lengths(night: Night) -> tuple[int | None, int | None]:
    """Real and planned minutes, the plan being the structure that the clock first ran on."""
    started = Snapshot.objects.filter(clock_id=night.event.clock_id, begun=True)
    start = started.select_related("schedule").order_by("number").first()
    bust_outs = night.field.bust_outs.values()
    if start is None or not bust_outs:
        return None, None
    # A correction writes a bust-out again, so the time is that of the first in its position.
    last = max(each.line.order for each in bust_outs)
    twins = night.event.lines.filter(kind="bust_out", order=last, action__undone_by=None)
    end = min(twins.values_list("action__at", flat=True), default=start.at)
    real = round((end - start.at) / timedelta(minutes=1))
    return real if real > 0 else None, expected_minutes(start.schedule.structure, night.field.chips)
