from clubs.models import Role

ORGANIZERS = """
    books book_lines statement count_box lend_float take_out expense add_money bring_forward
    forgotten_purchase missed_payment change_place strike_purchase change_payment cancel_payment
    write_off_difference refund_night
    accounts club_expense hand_over balance cancel_club_payment settle_up mark_paid
"""
ADMINS = "close_books reopen_books export_night export_period write_off_balance"

RULES = {
    **dict.fromkeys(ORGANIZERS.split(), Role.ORGANIZER),
    **dict.fromkeys(ADMINS.split(), Role.ADMIN),
    "my_money": Role.PLAYER,
    "personal_money": "anyone",
}


def arguments(cast, name):
    by_link = {"secret": cast.player.token} if name == "personal_money" else {}
    return {"payment_id": cast.host.night.payments.first().pk, **by_link}
