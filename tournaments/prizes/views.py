from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from clubs.fields import refusals_shown_on
from clubs.rules.refusal import Refusal
from payouts.rules import deals
from tournaments.night.forms import PaymentForm
from tournaments.night.models import Action
from tournaments.night.queries import Night
from tournaments.night.services import payments
from tournaments.night.services.gate import Call
from tournaments.night.views.desk import Desk
from tournaments.prizes import forms, queries, services


def prizes(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    night = desk.night
    winners = [each for each in queries.outcomes(night) if each.won or each.balance > 0]
    due = sum(max(each.balance, 0) for each in winners)
    return desk.page(
        "prizes/prizes.html",
        winners=winners,
        due=due,
        shortfall=0 if night.closing else max(due - night.tally.box, 0),
        to_the_money=queries.to_the_money(night),
        spoken=queries.spoken(night),
    )


def plan(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    saved = list(desk.event.club.payout_plans.all())
    start = next((p.plan for p in saved if str(p.pk) == request.GET.get("from")), desk.event.plan)
    form = forms.NightPlanForm(desk.data, currency=desk.night.currency, plan=start)
    if form.is_valid():
        with refusals_shown_on(form):
            return desk.leave(services.change_plan(desk.call(form), form.plan), "prizes")
    return desk.page("prizes/plan.html", form=form, saved=saved)


def type_prizes(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    form = forms.TypedPrizesForm(desk.data, desk.event.club, desk.night.sheet.prizes)

    def act(call: Call) -> Action:
        return services.change_plan(
            call, replace(desk.event.plan, typed=form.cleaned_data["typed"])
        )

    return desk.sheet("prizes/typed.html", form, act)


def pay_out(request: HttpRequest, event_id: int, member_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    player, due = desk.player(member_id), max(desk.night.balance(member_id), 0)
    if desk.night.closing:
        return desk.to_accounts(player)
    form = PaymentForm(desk.data, desk.event.club, amount=due)

    def act(call: Call) -> Action:
        return payments.pay_out(call, member_id, form.cleaned_data["amount"], form.tender)

    if "one_tap" in request.POST:
        return desk.tap(form, act)
    return desk.sheet("prizes/pay_out.html", form, act, player=player, due=due)


def deal(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    night, shown = desk.night, queries.proposal(desk.night)
    try:
        left = services.prizes_left(night)
    except Refusal as refusal:
        return desk.page("prizes/deal.html", obstacle=refusal.message)
    form = forms.DealForm(desk.data, night, shown)
    service = {"propose": services.propose, "accept": services.accept}.get(
        request.POST.get("do", "")
    )
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    compared = _compare(form, night, left) if form.is_valid() else {"problems": problems}
    if service and form.is_valid() and form.require_stacks():
        with refusals_shown_on(form):
            action = service(desk.call(form), form.proposal)
            return desk.leave(action, "prizes" if service is services.accept else "deal")
    if shown and not form.is_bound:
        retyped = forms.DealForm({f.name: f.value() for f in form}, night, shown)
        compared = _compare(retyped, night, left) if retyped.is_valid() else {}
    return desk.page("prizes/deal.html", form=form, left=left, shown=shown, **compared)


@require_POST
def withdraw_deal(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    return desk.leave(services.withdraw(desk.call()), "deal")


def _compare(form: forms.DealForm, night: Night, prizes: tuple[int, ...]) -> dict[str, Any]:
    """The three methods side by side, once every stack is typed."""
    stacks, saved = list(form.proposal.stacks.values()), form.proposal.saved
    if not all(stacks):
        return {}
    try:
        methods = deals.propose(stacks, prizes, saved, night.currency)
    except Refusal as refusal:
        return {"problems": [refusal.message]}
    warnings = deals.warnings(methods, prizes, night.currency)
    rows = zip(form.players, zip(*methods.values(), strict=True), strict=True)
    return {
        "methods": list(methods),
        "rows": list(rows),
        "counted": sum(stacks),
        "warnings": warnings,
    }
