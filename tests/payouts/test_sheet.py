from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from payouts.rules.plan import Basis, Deduction, Plan, Share, Tier, percentages
from payouts.rules.rounding import split
from payouts.rules.sheet import Item, Sale
from tests.payouts.sheets import cents, plan_of, sheet_of, sheet_of_pool


@pytest.mark.parametrize(
    ("entries", "price", "fee", "shares", "step", "sums", "prizes"),
    [
        (10, 20, 2, "50/30/20", 0.01, (200, 20, 180), (90, 54, 36)),
        (8, 10, 0, "50/30/20", 0.01, (80, 0, 80), (40, 24, 16)),
        (12, 25, 3, "50/30/20", 0.01, (300, 36, 264), (132, 79.20, 52.80)),
        (12, 25, 3, "60/25/15", 0.01, (300, 36, 264), (158.40, 66, 39.60)),
        (12, 25, 3, "50/30/20", 1, (300, 36, 264), (132, 79, 53)),
        (12, 25, 3, "50/30/20", 5, (300, 36, 264), (134, 80, 50)),
        (13, 25, 3, "50/30/20", 0.01, (325, 39, 286), (143, 85.80, 57.20)),
    ],
)
def test_the_worked_sheets(entries, price, fee, shares, step, sums, prizes):
    price, fee, step = cents(price, fee, step)
    sheet = sheet_of(plan_of(shares, step=step), entries, price, fee)
    assert (sheet.takings.collected, sheet.takings.fees, sheet.pool) == cents(*sums)
    assert sheet.prizes == cents(*prizes)
    assert not sheet.warnings


def test_a_leftover_cent_goes_to_the_largest_remainder_and_on_a_tie_the_earlier_place():
    assert sheet_of_pool(1001, plan_of("50/30/20")).prizes == cents(5.01, 3, 2)
    assert sheet_of_pool(1001, plan_of("50/50")).prizes == cents(5.01, 5)
    assert sheet_of_pool(1003, plan_of("70/30")).prizes == cents(7.02, 3.01)


@pytest.mark.parametrize(
    ("fields", "shares", "next_from"),
    [
        ((1, 5), (100,), 6),
        ((6, 8), (70, 30), 9),
        ((9, 15), (50, 30, 20), 16),
        ((16, 20), (50, 25, 15, 10), 21),
        ((21, 500), (40, 25, 20, 10, 5), None),
    ],
)
def test_the_default_plan_pays_more_places_as_the_field_grows(fields, shares, next_from):
    for entries in fields:
        sheet = sheet_of(Plan(), entries)
        assert tuple(award.percent for award in sheet.awards) == shares
        assert (sheet.next_tier and sheet.next_tier.entries) == next_from


def test_a_fixed_place_is_taken_before_the_shares():
    assert sheet_of(plan_of("50/30/20/$25")).prizes == cents(119.50, 71.70, 47.80, 25)


def test_the_pool_takes_added_money_then_deductions_then_a_top_up():
    deductions = (
        Deduction("Room", Basis.FIXED, 1000),
        Deduction("Food", Basis.PLAYER, 200),
        Deduction("Cards", Basis.ENTRY, 50),
        Deduction("Pot", Basis.PERCENT, 1000, for_pot=True),
    )
    plan = plan_of(added=5600, added_by="Dana", deductions=deductions, guarantee=25000)
    sheet = sheet_of(plan, bounty=500, more=[Sale("rebuys", 2, 2000)], players=8)
    # 12 x (25 - 3 - 5) + 2 x 20 + 56 = 300, less 10, 16, 6 and 30, is 238.
    assert tuple(item.amount for item in sheet.deductions) == cents(10, 16, 6, 30)
    assert [item.for_pot for item in sheet.deductions] == [False, False, False, True]
    assert (sheet.top_up, sheet.pool) == cents(12, 250)


def test_a_discount_comes_out_of_the_fee_or_the_pool():
    from_fee, from_pool = sheet_of(off_fees=300), sheet_of(off_pool=300)
    assert (from_fee.takings.fees, from_fee.pool) == cents(33, 264)
    assert (from_pool.takings.fees, from_pool.pool) == cents(36, 261)


def test_deductions_never_take_the_pool_below_zero():
    plan = plan_of(deductions=(Deduction("Room", Basis.FIXED, 25000),))
    sheet = sheet_of(plan, expenses=(Item("Pizza", 2000),))
    assert (*(item.amount for item in sheet.deductions), sheet.pool) == cents(250, 14, 0)


def test_a_free_game_is_fine():
    sheet = sheet_of(price=0, fee=0)
    assert (sheet.prizes, sheet.problem, sheet.warnings) == ((0, 0, 0), "", [])


def test_typed_prizes_stand_in_place_of_the_shares():
    assert sheet_of(Plan(typed=cents(200, 64))).prizes == cents(200, 64)
    assert not sheet_of(Plan(typed=cents(200, 64))).warnings


def test_typed_prizes_keep_their_proportions_when_the_pool_changes():
    sheet = sheet_of(Plan(typed=cents(150, 50)))
    assert sheet.prizes == cents(198, 66)
    assert sheet.warnings == [
        "The prizes were typed for a pool of $200, and keep their proportions."
    ]


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        (sheet_of(entries=0), "once someone has entered"),
        (sheet_of(players=2), "pays 3 places, and there are only 2 players"),
        (sheet_of(plan_of("100/$300")), "fixed prizes come to $300, more than the pool of $264"),
    ],
)
def test_a_plan_that_does_not_fit_says_so_in_place_of_prizes(sheet, problem):
    assert problem in sheet.problem
    assert not sheet.awards


def test_an_empty_or_rising_prize_is_warned_about():
    assert sheet_of(plan_of("98/2", step=2000)).warnings == ["2nd place is paid, but gets nothing."]
    assert sheet_of(plan_of("40/60")).warnings == ["2nd place gets more than 1st."]


pools = st.integers(0, 10**12) | st.integers(0, 5000)
steps = st.sampled_from([1, 5, 100, 500, 2000]) | st.integers(1, 10**5)


@st.composite
def share_lists(draw):
    """Up to 100 percentages that make 100, often with equal ones among them."""
    grain = draw(st.sampled_from([1, 100, 500]))
    cuts = sorted(draw(st.sets(st.integers(1, 10_000 // grain - 1), max_size=99)))
    bounds = [0, *(cut * grain for cut in cuts), 10_000]
    return [Decimal(high - low) / 100 for low, high in pairwise(bounds)]


def prizes_of(pool, percents, step):
    return sheet_of_pool(pool, Plan((Tier(1, percentages(*percents)),), step)).prizes


@given(pools, share_lists())
def test_in_cents_each_prize_is_within_one_of_its_exact_share(pool, percents):
    for prize, percent in zip(prizes_of(pool, percents, 1), percents, strict=True):
        assert type(prize) is int
        assert abs(prize - pool * Fraction(percent) / 100) < 1


@given(pools, share_lists(), steps)
def test_prizes_add_up_and_only_first_is_not_in_whole_steps(pool, percents, step):
    prizes = prizes_of(pool, percents, step)
    assert sum(prizes) == pool
    assert not any(prize % step for prize in prizes[1:])


@given(pools, share_lists(), steps)
def test_shares_that_never_rise_give_prizes_that_never_rise(pool, percents, step):
    prizes = prizes_of(pool, sorted(percents, reverse=True), step)
    assert list(prizes) == sorted(prizes, reverse=True)


amounts = st.integers(0, 10**5)
deductions = st.builds(Deduction, st.just("Food"), st.sampled_from(Basis), st.integers(1, 10_000))
plans = st.builds(
    Plan,
    step=steps,
    guarantee=amounts,
    added=amounts,
    deductions=st.lists(deductions, max_size=4).map(tuple),
)


@given(plans, st.integers(5, 300), amounts, amounts, amounts)
def test_every_cent_of_any_plan_is_accounted_for(plan, entries, to_pool, fee, bounty):
    sheet = sheet_of(plan, entries, to_pool + fee + bounty, fee, bounty)
    assert entries * to_pool + plan.added + sheet.top_up == sum(sheet.prizes) + sheet.deducted
    assert sheet.pool >= plan.guarantee


@given(plans, share_lists(), st.integers(1, 10**5), st.integers(0, 100), pools)
def test_a_fixed_prize_in_any_place_is_paid_as_it_is(plan, percents, fixed, index, spare):
    shares = list(percentages(*percents))
    index = min(index, len(shares))
    shares.insert(index, Share(fixed=fixed))
    plan = replace(plan, tiers=(Tier(1, tuple(shares)),), guarantee=fixed + spare)
    sheet = sheet_of(plan, entries=101)
    assert (sheet.prizes[index], sum(sheet.prizes)) == (fixed, sheet.pool)


@given(pools, st.integers(1, 100))
def test_a_tie_shares_equally_with_the_odd_cents_first(amount, ways):
    each, odd = divmod(amount, ways)
    assert split(amount, ways) == [each + 1] * odd + [each] * (ways - odd)
