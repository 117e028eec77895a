"""Mending a night afterwards. Each correction needs a reason, and leaves the old line in view."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.rules.refusal import Refusal
from clubs.rules.wording import ordinal
from payouts.models import Payment, Purpose
from payouts.queries.cashbook import in_force, standing
from payouts.rules.cashbook import Pocket
from tournaments.books.queries.statement import HANDED
from tournaments.night.rules.field import BustOut, Player
from tournaments.night.rules.lines import ENTRIES, Kind
from tournaments.night.rules.results import Place
from tournaments.night.services import corrections, purchases
from tournaments.night.services.bust_outs import next_order
from tournaments.night.services.corrections import Money
from tournaments.night.services.gate import Turn, command
from tournaments.night.services.purchases import Order, Tender


@command
def add_forgotten(
    turn: Turn, member_id: int, kind: Kind, tender: Tender, knocker_id: int | None = None
) -> str:
    """A purchase that nobody wrote down. It changes no place; a forgotten entry comes last."""
    _need_reason(turn)
    player, order = turn.night.field[turn.known(member_id)], Order(tender, early_bird=False)
    knockers = [turn.known(knocker_id)] if knocker_id else []
    was_decided = turn.night.is_down_to_one
    last = _lift(turn, player) if player.is_out and kind is not Kind.ENTRY else None
    if kind is Kind.REENTRY and player.entries:
        _bust(turn, member_id, knockers, order=_first_order(turn))
    purchases.sell_one(turn, member_id, kind, order)
    if last:
        _put_back(turn, last)
    elif kind is Kind.ENTRY and was_decided:
        _bust(turn, member_id, knockers, order=_first_order(turn))
    parts = {"kind": kind.noun(1), "name": player.name}
    return _("Added a forgotten %(kind)s for %(name)s") % parts


@command
def strike_purchase(turn: Turn, line_id: int, money: Money | None) -> str:
    """An entry goes with the bust-out that it was bought after, or else with the one it led to."""
    _need_reason(turn)
    field = turn.night.field
    if not (fact := next((each for each in field.purchases if each.id == line_id), None)):
        raise Refusal(_("That line is already void."))
    own = [each.line.id for each in field.bust_outs.values() if each.player.id == fact.member_id]
    if fact.kind == Kind.REENTRY:
        turn.void(line_id, max(pk for pk in own if pk < line_id))
    else:
        turn.void(line_id, *(own[:1] if fact.kind in ENTRIES else ()))
    line = turn.event.lines.get(pk=line_id)
    corrections.return_money(turn, line, money)
    return _("Voided “%s”") % line


@command
def change_place(turn: Turn, member_id: int, place: int) -> str:
    """Those between the old place and the new one each move by one."""
    _need_reason(turn)
    night, field = turn.night, turn.night.field
    if not night.is_over:
        raise Refusal(_("Places can be changed once the night has a winner."))
    if night.agreement and not field.left and place <= len(night.agreement.amounts):
        raise Refusal(_("That place came from the deal that ended the night. Undo it first."))
    if turn.known(member_id) not in night.places or not 1 <= place <= len(night.places):
        raise Refusal(_("Choose a player and a place from this night."))
    player = field[member_id]
    if night.places[member_id] == Place(place):
        raise Refusal(_("That is already their place."), field="place")
    others = [field[pk] for pk in night.places if pk != member_id]
    top = next_order(field)
    orders = [top + 1, *(_final_order(each, top) for each in others), _first_order(turn)]
    if orders[place - 1] == orders[place]:
        message = _("That is between two players who went out together. Move one of them first.")
        raise Refusal(message, field="place")
    order = (orders[place - 1] + orders[place]) / 2

    if player.is_in:
        _bust(turn, player.id, _heir(_lift(turn, others[0]), player), order=order)
    elif place == 1 and field.left:
        [winner] = field.left
        _bust(turn, winner.id, _heir(_lift(turn, player), winner), order=top)
    else:
        _put_back(turn, _lift(turn, player), order=order, chips=0, placed=True)
    return _("Moved %(name)s to %(place)s") % {"name": player.name, "place": ordinal(place)}


@command
def change_payment(turn: Turn, payment_id: int, amount: int, tender: Tender) -> str:
    """A player's payment was of another kind or another amount."""
    _need_reason(turn)
    wrong, stands = _standing(turn, payment_id)
    if wrong.purpose not in HANDED:
        raise Refusal(_("Cancel this line, and record it again as it should be."))
    till = tender.till(turn)
    is_in = wrong.from_pocket == Pocket.PLAYER
    sides = (wrong.source, till) if is_in else (till, wrong.destination)
    if (amount, *sides) == (wrong.amount, wrong.source, wrong.destination):
        raise Refusal(_("That is what the line already says."))
    turn.pen.cancel(stands)
    right = turn.pen.record(wrong.purpose, tender.means or "", amount, *sides, replaces=wrong)
    turn.can_undo = True
    return _("Changed “%(wrong)s” to %(amount)s, %(means)s") % {
        "wrong": _named(turn, wrong),
        "amount": turn.night.currency.short(amount),
        "means": right.get_means_display().lower(),
    }


@command
def cancel_payment(turn: Turn, payment_id: int) -> str:
    """It never happened. An expense takes its shares with it, and a carried balance goes back."""
    _need_reason(turn)
    wrong, _stands = _standing(turn, payment_id)
    if wrong.purpose == Purpose.SHARE:
        raise Refusal(_("Cancel the expense itself, and its shares go with it."))
    later = turn.event.club.payments.filter(key=wrong.key, pk__gt=wrong.pk).order_by("pk")
    rest = later[:1] if wrong.purpose == Purpose.CARRIED else later.filter(purpose=Purpose.SHARE)
    for payment in filter(None, map(in_force, [wrong, *rest])):
        corrections.cancel(turn, payment)
    turn.can_undo = True
    return _("Cancelled “%s”") % _named(turn, wrong)


def _need_reason(turn: Turn) -> None:
    turn.need_reason(_("Say why the books are being corrected."))


def _standing(turn: Turn, payment_id: int) -> tuple[Payment, Payment]:
    """A payment as first written, and the row that stands for it after any undo."""
    found = {each.pk: each for each in standing(turn.night.payments)}.get(payment_id)
    if not found or not (stands := in_force(found)):
        raise Refusal(_("That line has already been cancelled."))
    return found, stands


def _named(turn: Turn, payment: Payment) -> str:
    who = payment.note or payment.from_member or payment.to_member
    return f"{payment.get_purpose_display()}: {who}, {turn.night.currency.short(payment.amount)}"


def _first_order(turn: Turn) -> float:
    return min((each.line.order for each in turn.night.field.bust_outs.values()), default=1) - 1


def _final_order(player: Player, if_still_in: float) -> float:
    return player.last_bust_out.order if player.is_out and player.last_bust_out else if_still_in


def _lift(turn: Turn, player: Player) -> BustOut:
    """Void a player's last bust-out, so that they are in again."""
    assert player.last_bust_out
    bust_out = turn.night.field.bust_outs[player.last_bust_out.id]
    turn.void(bust_out.line.id)
    return bust_out


def _put_back(turn: Turn, lifted: BustOut, **changes: Any) -> None:
    old = lifted.line
    figures = {"order": old.order, "chips": old.chips, "placed": old.placed} | changes
    _bust(turn, lifted.player.id, _knockers(lifted), target_id=old.target_id, **figures)


def _knockers(bust_out: BustOut) -> list[int]:
    named = sorted(bust_out.knockouts, key=lambda fact: fact.order)
    return [fact.member_id for fact in named if fact.member_id]


def _heir(lifted: BustOut, loser: Player) -> list[int]:
    """Where knockouts are kept, the true winner knocked out the one who was taken for it."""
    return [lifted.player.id] if lifted.knockouts or loser.bounty else []


def _bust(turn: Turn, member_id: int, knockers: list[int], **figures: Any) -> None:
    player = turn.night.field[member_id]
    if player.bounty and not knockers and figures.get("order") == _first_order(turn):
        message = _("%s carried a bounty, so say who made the knockout.") % player.name
        raise Refusal(message, field="knocker")
    line = turn.write(Kind.BUST_OUT, member_id, **figures)
    for named, knocker_id in enumerate(knockers):
        turn.write(Kind.KNOCKOUT, knocker_id, target=line, order=named)
