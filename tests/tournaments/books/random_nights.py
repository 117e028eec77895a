"""A host who does things at random, and keeps a tally of them on the back of an envelope.

The tally is made from what was asked for, and never from what Homegame derived.
"""

from collections import Counter
from dataclasses import replace

from clubs.rules.refusal import Refusal
from payouts.models import Deal, Means, Purpose
from payouts.queries.cashbook import in_force, standing
from payouts.rules.deals import Method
from payouts.rules.plan import Basis, Deduction, Plan, Tier, percentages
from tests.tournaments.books.nights import CASH, OWED, TRANSFER, Bookkeeper
from tests.tournaments.nights import EIGHT
from tournaments.books.services import box, corrections, expenses, refunds
from tournaments.books.services.expenses import Expense
from tournaments.night import queries
from tournaments.night.rules.lines import PURCHASES, Kind
from tournaments.night.rules.terms import Offer
from tournaments.night.services import bust_outs, payments, purchases, windows
from tournaments.night.services import corrections as ledger
from tournaments.night.services.bust_outs import Exit
from tournaments.night.services.corrections import Money
from tournaments.night.services.purchases import Order
from tournaments.prizes import services as prizes

TILLS = {Means.CASH: "box", Means.TRANSFER: "held"}


class RandomHost(Bookkeeper):
    def __init__(self, member, chance):
        self.chance, self.notes, self.done = chance, {}, Counter()
        bounty, some = chance.choice([0, 501]), chance.randint
        self.offers = {
            kind: Offer(some(1500, 3000), 5000, some(0, 400), bounty * (kind in PURCHASES[:2]))
            for kind in PURCHASES
        }
        self.plan = Plan(
            tiers=(Tier(1, percentages(*chance.choice([(100,), (70, 30), (50, 30, 20)]))),),
            step=chance.choice([1, 500]),
            guarantee=chance.choice([0, 20_000]),
            added=chance.choice([0, 1234]),
            deductions=(Deduction("Pot", Basis.PERCENT, chance.choice([0, 750]), for_pot=True),),
        )
        super().__init__(member, plan=self.plan, offers=self.offers)
        self.people = [self.id(name) for name in EIGHT[:6]]

    @property
    def added(self):
        return max(self.plan.added, self.envelope["given"])

    @property
    def envelope(self):
        total = Counter()
        for note in self.notes.values():
            total.update(note)
        return total

    def attempt(self, deed):
        """A refusal must change nothing, which the next comparison would show."""
        try:
            action, note = getattr(self, deed)(self.call("At random"))
        except (Refusal, IndexError):  # An IndexError: there was nothing to choose from.
            return
        self.notes[action.key] = note
        self.done[deed] += 1

    def _handed(self, member, amount, means):
        return {("paid", member): amount, TILLS[means]: amount} if means else {}

    def _bought(self, member, kind, discount=0, sign=1):
        offer = self.offers[kind]
        return {
            ("charged", member): sign * (offer.price - discount),
            "fees": sign * max(offer.fee - discount, 0),
            "bounties": sign * offer.bounty,
        }

    def _likely_purchase(self):
        player = self.night.field[self.chance.choice(self.people)]
        kinds = PURCHASES[2:] if player.is_in else [Kind.REENTRY if player.is_out else Kind.ENTRY]
        return player.id, self.chance.choice(kinds), self.chance.choice([CASH, TRANSFER, OWED])

    def _a_purchase(self):
        line = self.event.lines.get(pk=self.chance.choice(self.night.field.purchases).id)
        return line, line.off_fee + line.off_pool, in_force(line.payment)

    def _a_payment(self):
        return self.chance.choice(standing(self.night.payments.filter(purpose=Purpose.PAYMENT)))

    def reserve(self, call):
        return purchases.reserve(call, self.chance.choice(self.people)), {}

    def buy(self, call):
        member, kind, tender = self._likely_purchase()
        discount = self.chance.choice([0, 0, 150, 777])
        paid = self._handed(member, self.offers[kind].price - discount, tender.means)
        action = purchases.sell(call, [(member, kind)], Order(tender, discount))
        return action, self._bought(member, kind, discount) | paid

    def forgotten(self, call):
        member, _kind, tender = self._likely_purchase()
        kind, knocker = self.chance.choice(PURCHASES), self.chance.choice(self.people)
        paid = self._handed(member, self.offers[kind].price, tender.means)
        action = corrections.add_forgotten(call, member, kind, tender, knocker)
        return action, self._bought(member, kind) | paid

    def knock_out(self, call, together=1):
        left = [player.id for player in self.night.field.left]
        self.chance.shuffle(left)
        winners = [left[together], *left[together + 1 : together + self.chance.randint(1, 2)]]
        return bust_outs.bust_out(call, [Exit(each, winners) for each in left[:together]]), {}

    def tie(self, call):
        return self.knock_out(call, together=2)

    def void(self, call, service=ledger.void):
        (line, discount, payment), money = self._a_purchase(), self.chance.choice(list(Money))
        note = self._bought(line.member_id, line.kind, discount, sign=-1)
        if payment and money != Money.KEPT:
            note |= self._handed(line.member_id, -payment.amount, payment.means)
        return service(call, line.pk, money), note

    def strike(self, call):
        return self.void(call, corrections.strike_purchase)

    def change_payment(self, call):
        old, amount = self._a_payment(), self.chance.randint(1, 3000)
        tender = self.chance.choice([CASH, TRANSFER])
        note = Counter(self._handed(old.from_member_id, amount, tender.means))
        note.subtract(self._handed(old.from_member_id, old.amount, old.means))
        return corrections.change_payment(call, old.pk, amount, tender), note

    def cancel_payment(self, call):
        old = self._a_payment()
        note = self._handed(old.from_member_id, -old.amount, old.means)
        return corrections.cancel_payment(call, old.pk), note

    def settle(self, call):
        member, due = self.chance.choice(list(self.books.dues.items()))
        amount, tender = self.chance.randint(1, abs(due)), self.chance.choice([CASH, TRANSFER])
        action = (payments.pay_out if due > 0 else payments.take)(call, member, amount, tender)
        return action, self._handed(member, -amount if due > 0 else amount, tender.means)

    def lend(self, call):
        return box.lend_float(call, self.member.pk, 6000), {"box": 6000, "held": -6000}

    def take_out(self, call):
        return box.take_out(call, self.member.pk, 1000), {"box": -1000, "held": 1000}

    def spend(self, call):
        amount, by = self.chance.randint(1, 900) * 2, self.chance.choice([None, *self.people])
        expense, note = (
            Expense("Pizza", amount, by),
            Counter({("paid", by): amount} if by else {"box": -amount}),
        )
        match self.chance.choice(["club", "pool", "players"]):
            case "pool":
                expense = replace(expense, on_pool=True)
                note.update(on_pool=amount, spent=amount)
            case "players":
                expense = replace(expense, shared_by=self.chance.sample(self.people, 2))
                note.subtract({("paid", each): amount // 2 for each in expense.shared_by})
            case _:
                note.update(spent=amount)
        return expenses.spend(call, expense), note

    def sponsor(self, call):
        action = expenses.add_from_sponsor(call, "Luigi’s", 1000)
        return action, {"box": 1000, "given": 1000}

    def miscount(self, call):
        error = self.chance.choice([-500, 125])
        box.count_box(self.call(), max(self.envelope["box"] + error, 0))
        error = max(error, -self.envelope["box"])
        return box.write_off(call), {"box": error, "spent": -error}

    def take_back(self, call):
        key = queries.undoable(self.event)[0].key
        return ledger.undo(call, key), {name: -amount for name, amount in self.notes[key].items()}

    def close_entries(self, call):
        return windows.close(call), {}

    def deal(self, call):
        stacks = {player.id: self.chance.randint(1, 3) * 1000 for player in self.night.field.left}
        method = self.chance.choice([each for each in Method if each is not Method.AGREED])
        ending = self.chance.choice(Deal.Ending.values)
        return prizes.accept(call, prizes.Proposal(method, stacks, ending=ending)), {}

    def move(self, call):
        member, place = self.chance.choice(self.people), self.chance.randint(1, 4)
        return corrections.change_place(call, member, place), {}

    def call_off(self, call):
        was = self.envelope
        gone = [key for key in was if key in ("fees", "bounties", "given") or key[0] == "charged"]
        note = {key: -was[key] for key in gone} | {"box": -was["given"]}
        return refunds.refund_night(call, hand_back=False), note
