from clubs.models import Role
from tests.tournaments.nights import Host

DESK = """
    desk walk_in sell_several player sell reserve take_payment bust_out one_hand finish adjust_chips
    cutoffs ledger undo void wrong_player announcement entry_sheet
    clock set_time_left rewind tell_room rehearsal event_structure finish_by
    tables draw_seats balance_tables close_up move_seat
    prizes event_plan type_prizes deal withdraw_deal pay_out
    screens replace_public_link set_up new_event
"""
BY_LINK = "live tv state member_state personal_live tv_by_code"

RULES = {
    **dict.fromkeys(DESK.split(), Role.ORGANIZER),
    **dict.fromkeys(BY_LINK.split(), "anyone"),
    "club_settings": Role.ADMIN,
}


def arguments(cast, name):
    cast.host = host = Host(cast.organizer, table_size=9)
    host.enter(cast.player.name)
    event = host.event
    found = {"event_id": event.pk, "token": event.token, "line_id": event.lines.get().pk}
    return (
        found
        | {"kind": "entry"}
        | ({"secret": cast.player.token} if name in BY_LINK.split() else {})
    )
