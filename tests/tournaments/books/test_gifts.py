"""Money that someone adds to one night's pool."""

from dataclasses import replace

from payouts.rules.sheet import Item
from tournaments.books.services import corrections, expenses, refunds
from tournaments.prizes.services import change_plan
from tournaments.setup.queries import setup_of


def give(host):
    host.enter("Dana", "Ivo", "Jules")
    expenses.add_from_sponsor(host.call(), "Luigi’s", 1218)
    expenses.add_from_member(host.call(), host.id("Ivo"), 1000)


def test_each_giver_is_named(host):
    give(host)
    assert host.books.night.sheet.added == Item("Luigi’s and Ivo", 2218)


def test_the_next_night_copies_no_gift(host):
    before = setup_of(host.night.event)
    give(host)
    assert setup_of(host.night.event) == before


def test_another_plan_keeps_the_gifts(host):
    give(host)
    change_plan(host.call(), replace(host.night.event.plan, step=100, added=0))
    assert host.books.night.sheet.pool == 6600 + 2218


def test_a_gift_that_is_undone_cancelled_or_returned_leaves_the_pool(host):
    give(host)
    host.undo()
    assert host.books.night.sheet.added == Item("Luigi’s", 1218)
    corrections.cancel_payment(host.call("No"), host.night.payments.get(note="Luigi’s").pk)
    assert host.books.night.sheet.pool == 6600
    host.undo()
    refunds.refund_night(host.call("Rain"), hand_back=True)
    assert host.books.night.sheet.pool == 0
