import pytest
from playwright.sync_api import expect

from payouts.rules.plan import DEFAULT_TIERS, Basis, Deduction, Plan, Tier, percentages
from tests.browser.conftest import SMALL_PHONE
from tests.browser.screens import faults_of


def test_prizes_follow_the_typing_and_the_address_shares_them(device):
    page = device("/tools/payouts/")
    expect(page.locator("#result")).to_contain_text("$79.20")
    page.get_by_label("Entries").fill("13")
    expect(page.locator("#result")).to_contain_text("$85.80")
    expect(page.get_by_label("Entries")).to_be_focused()
    expect(device(page.url).locator("#result")).to_contain_text("$85.80")
    page.get_by_role("link", name="Reset").click()
    expect(page.locator("#result")).to_contain_text("$79.20")


def test_a_mistake_shows_beside_its_field_at_once_and_goes_when_mended(device):
    page = device("/tools/payouts/")
    shares = page.get_by_label("Shares")
    shares.clear()
    shares.press_sequentially("60/25/1")
    expect(page.locator("#id_shares_error")).to_contain_text("14% short")
    expect(shares).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#result")).not_to_contain_text("$")
    page.keyboard.type("5")
    expect(page.locator("#result")).to_contain_text("$158.40")
    expect(page.locator("[aria-invalid], .field-error")).to_have_count(0)


def test_a_deal_follows_the_stacks_and_the_currency(device):
    page = device("/tools/deal/")
    page.get_by_label("Stacks").fill("50/30/20")
    page.get_by_label("Prizes").fill("70/30")
    expect(page.locator("#result")).to_contain_text("$45.18")
    page.get_by_text("Money to play for").click()
    page.get_by_label("Currency").select_option("JPY")
    expect(page.locator("#result")).to_contain_text("¥45")
    expect(page.get_by_label("Left to play for (¥)")).to_be_visible()


def test_an_organizer_builds_a_plan_row_by_row_and_sees_what_it_pays(device, cast):
    page = device(f"/clubs/{cast.club.pk}/payouts/", member=cast.organizer)
    page.get_by_role("link", name="New plan").click()
    page.get_by_label("Name").fill("Fridays")
    expect(page.locator("#id_from_7")).to_be_hidden()
    page.locator("#id_from_6").fill("40")
    page.locator("#id_shares_6").fill("60/40")
    expect(page.locator("#id_from_7")).to_be_visible()
    page.get_by_text("Deductions and discounts").click()
    page.locator("#id_deduction_1").fill("Pizza")
    page.locator("#id_amount_1").fill("3")
    page.locator("#id_basis_1").select_option("entry")
    expect(page.locator("#result")).to_contain_text("30% of $264")
    page.get_by_role("button", name="Save the plan").click()
    expect(page.get_by_text("Saved “Fridays”.")).to_be_visible()
    assert cast.club.payout_plans.get().plan == Plan(
        tiers=(*DEFAULT_TIERS, Tier(40, percentages(60, 40))),
        deductions=(Deduction("Pizza", Basis.ENTRY, 300),),
    )


def test_a_preview_says_when_the_sign_in_has_expired(device, cast):
    page = device(f"/clubs/{cast.club.pk}/payouts/new/", member=cast.organizer)
    page.context.clear_cookies(name="sessionid")
    page.locator("#id_shares").fill("60/40")
    expect(page.locator("#toast")).to_contain_text("Your sign-in has expired")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_large_figures_and_empty_lists_fit_a_small_phone_and_are_accessible(device, cast, scheme):
    page = device(member=cast.organizer, size=SMALL_PHONE, color_scheme=scheme)
    for path in (
        "/tools/payouts/?entries=900&price=2500&fee=3&shares=50/30/20&step=5&compare=60/25/15",
        "/tools/deal/",
        f"/clubs/{cast.club.pk}/payouts/",
        f"/clubs/{cast.club.pk}/payouts/new/",
    ):
        page.goto(path)
        assert not faults_of(page), path
