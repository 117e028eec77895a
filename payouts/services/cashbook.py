from dataclasses import dataclass
from datetime import datetime

from clubs.models import Member
from payouts.models import Means, Payment, Purpose
from payouts.rules.cashbook import Party


@dataclass(frozen=True)
class Pen:
    """Writes one form's payments into a club's cash book, on a night's page or on none."""

    club_id: int
    page_id: int | None
    key: str
    by: Member | None
    at: datetime

    def record(
        self,
        purpose: Purpose | str,
        means: Means | str,
        amount: int,
        source: Party,
        destination: Party,
        *,
        note: str = "",
        cancels: Payment | None = None,
    ) -> Payment:
        return Payment.objects.create(
            club_id=self.club_id,
            page_id=self.page_id,
            purpose=purpose,
            means=means,
            amount=amount,
            from_pocket=source.pocket,
            from_member_id=source.member,
            to_pocket=destination.pocket,
            to_member_id=destination.member,
            note=note,
            cancels=cancels,
            key=self.key,
            at=self.at,
            by=self.by,
        )

    def cancel(self, wrong: Payment) -> Payment:
        """It never happened. Cancelling a cancellation brings the payment back."""
        sides = wrong.destination, wrong.source
        return self.record(
            wrong.purpose, wrong.means, wrong.amount, *sides, note=wrong.note, cancels=wrong
        )

    def refund(self, payment: Payment) -> Payment:
        """It happened, and the money goes back the way it came."""
        sides = payment.destination, payment.source
        return self.record(Purpose.REFUND, payment.means, payment.amount, *sides)
