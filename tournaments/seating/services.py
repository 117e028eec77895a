from random import SystemRandom

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from tournaments.night.rules.field import Seat
from tournaments.night.rules.lines import Kind
from tournaments.night.services.gate import Turn, command
from tournaments.seating.rules import BreakUp, FinalTable, Moves, Room

chance = SystemRandom()


@command
def draw(turn: Turn, *, again: bool = False) -> str:
    """Seat those who have no seat or, the first time and when asked `again`, everyone."""
    room = _room(turn)
    moves = (
        room.draw(chance) if again or not room.is_drawn else room.late_seats(room.standing, chance)
    )
    if not moves:
        raise Refusal(_("Nobody is waiting for a seat."))
    _move(turn, moves)
    return _("Seats drawn")


@command
def close_up(turn: Turn, table: int) -> str:
    """Accept the proposal to break this table, or to make it the final table."""
    room = _room(turn)
    if room.proposal() == FinalTable(table):
        _move(turn, room.final_table(table, chance))
        return _("The final table is drawn")
    if room.proposal() == BreakUp(table):
        _move(turn, room.break_up(table, chance))
        return _("Table %d is broken") % table
    raise Refusal(_("The tables have changed since that was proposed. Look again."))


@command
def move(turn: Turn, member_id: int, seat: Seat, *, locked: bool = False) -> str:
    player = turn.night.field[turn.known(member_id)]
    _room(turn).check_seat(seat, player)
    turn.write(Kind.SEAT, member_id, table=seat.table, seat=seat.number, locked=locked)
    message = _("%(name)s is locked to %(seat)s") if locked else _("%(name)s is at %(seat)s")
    return message % {"name": player.name, "seat": seat}


def seat_late_arrivals(turn: Turn, member_ids: list[int]) -> None:
    if member_ids and (room := turn.night.room) and room.is_drawn:
        _move(turn, room.late_seats([p for p in room.standing if p.id in member_ids], chance))


def _room(turn: Turn) -> Room:
    if turn.night.room is None:
        raise Refusal(_("Seating is off for this night. Turn it on in Set-up."))
    return turn.night.room


def _move(turn: Turn, moves: Moves) -> None:
    field = turn.night.field
    rows = [
        {"member_id": pk, "table": to.table, "seat": to.number, "locked": field[pk].locked}
        for pk, to in moves.items()
    ]
    turn.write_each(Kind.SEAT, rows)
