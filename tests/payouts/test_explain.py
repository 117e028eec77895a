import re
from html import unescape

from django.template.loader import render_to_string

from payouts.rules import explain
from payouts.rules.plan import Basis, Deduction, Plan
from payouts.rules.sheet import Sale
from tests.payouts.sheets import USD, cents, plan_of, sheet_of, sheet_of_pool

FULL_PLAN = plan_of(
    "50/30/20/$25",
    step=500,
    added=5600,
    added_by="Dana",
    guarantee=26400,
    deductions=(Deduction("food", Basis.PLAYER, 200), Deduction("<tax>", Basis.PERCENT, 1000)),
)
FULL_SHEET = sheet_of(
    FULL_PLAN, bounty=500, more=[Sale("rebuys", 2, 2000)], players=8, off_fees=300
)


def lines_of(sheet):
    html = render_to_string("payouts/sheet.html", {"sheet": sheet})
    assert "<tax>" not in html
    lines = re.findall(r"<(?:tr|p)\b.*?</(?:tr|p)>", html, re.DOTALL)
    return [" ".join(unescape(re.sub("<.*?>", " ", line)).split()) for line in lines]


def test_the_worked_night_in_words():
    sheet = sheet_of()
    assert explain.summary(sheet) == "12 entries × $25 = $300, less $36 in fees."
    assert explain.formula(sheet) == "12 × ($25 − $3 fee)"
    assert explain.spoken(sheet) == (
        "12 entries × $25 = $300, less $36 in fees. The prize pool is $264. "
        "1st gets $132, 2nd gets $79.20 and 3rd gets $52.80."
    )
    assert explain.rounding_notes(sheet) == []


def test_the_summary_leaves_nothing_out():
    assert explain.summary(FULL_SHEET) == (
        "12 entries × $25 + 2 rebuys × $20 = $340, less $3 in discounts, $33 in fees, "
        "$60 in bounties, $16 for food and $30 for <tax>, "
        "plus $56 added by Dana and $10 to meet the guarantee."
    )


def test_the_formula_is_the_whole_truth_or_nothing():
    more = [Sale("re-entries", 2, 2500, 300), Sale("rebuys", 3, 2000), Sale("add-ons", 0, 1000)]
    assert explain.formula(sheet_of(more=more)) == "14 × ($25 − $3 fee) + 3 × $20"
    assert explain.formula(sheet_of(off_pool=100)) == explain.formula(FULL_SHEET) == ""


def test_a_sheet_with_no_entries_says_so():
    assert explain.spoken(sheet_of(entries=0)) == (
        "No entries yet. The prize pool is $0. Prizes show once someone has entered."
    )


def test_the_notes_say_who_got_each_leftover_note():
    assert explain.rounding_notes(sheet_of(plan_of(step=500))) == [
        "Rounding each share down to a multiple of $5 leaves $9 over.",
        "2nd ($4.20) has the largest remainder, and gets $5 of that.",
        "1st gets the last $4, which is less than $5.",
    ]


def test_the_notes_say_how_a_tie_for_a_cent_was_broken():
    assert explain.rounding_notes(sheet_of_pool(1001, plan_of("50/50")))[1:] == [
        "1st ($0.005) has the largest remainder, and gets $0.01 of that.",
        "1st and 2nd have the same remainder, so the earlier place comes first.",
    ]


def test_the_default_plan_in_words():
    *lists, rounding = explain.plan_in_words(Plan(), USD)
    assert lists[:2] == [
        "Up to 5 entries: 1st gets 100%.",
        "6 to 8 entries: 1st gets 70% and 2nd gets 30%.",
    ]
    assert lists[4].startswith("21 entries or more: 1st gets 40%, 2nd gets 25%")
    assert "$0.01 at a time to the largest remainders, the earlier place on a tie" in rounding


def test_a_plan_in_words_names_every_option():
    *lines, rounding = explain.plan_in_words(FULL_PLAN, USD)
    assert lines == [
        "1st gets 50%, 2nd gets 30%, 3rd gets 20% and 4th gets $25.",
        "Fixed prizes come out first, and the percentages share the rest.",
        "The pool includes $56 added by Dana.",
        "Taken from the pool: $2 a player for food and 10% for <tax>.",
        "A pool of $264 is guaranteed.",
    ]
    assert rounding.endswith("Anything less than $5 goes to first.")


def test_typed_prizes_need_no_rounding_rule():
    plan = Plan(typed=cents(200, 64))
    assert explain.plan_in_words(plan, USD) == ["1st gets $200 and 2nd gets $64."]


def test_the_sheet_reads_as_a_sum():
    assert lines_of(FULL_SHEET)[:-1] == [
        "12 entries × $25 $300.00",
        "2 rebuys × $20 $40.00",
        "Discounts −$3.00",
        "Fees 12 × $3, less $3 in discounts −$33.00",
        "Bounties 12 × $5 −$60.00",
        "Added money Dana +$56.00",
        "food 8 players × $2 −$16.00",
        "<tax> 10% of $300 −$30.00",
        "Top-up to the guarantee +$10.00",
        "Prize pool $264.00",
        "Place Share Prize",
        "1st 50% of $239 = $119.50 $124.00",
        "2nd 30% of $239 = $71.70 $70.00",
        "3rd 20% of $239 = $47.80 $45.00",
        "4th Fixed $25.00",
    ]


def test_the_sheet_says_when_the_next_list_takes_over():
    expected = "From 16 entries, 4 places are paid: 50%, 25%, 15% and 10%."
    assert lines_of(sheet_of(Plan()))[-1] == expected


def test_the_sheet_shows_a_problem_in_place_of_prizes():
    plan = plan_of(deductions=(Deduction("Room", Basis.FIXED, 30000),))
    assert lines_of(sheet_of(plan, players=2))[2:] == [
        "Room $300, cut to what was left −$264.00",
        "Prize pool $0.00",
        "The plan pays 3 places, and there are only 2 players.",
    ]
