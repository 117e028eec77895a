from django.db.models import QuerySet, Sum

from payouts.models import Payment
from payouts.rules.cashbook import Party, Tally


def in_force(payment: Payment | None) -> Payment | None:
    """The row that stands for a payment now: itself, the one that brought it back, or none."""
    while payment and (cancellation := Payment.objects.filter(cancels=payment).first()):
        payment = Payment.objects.filter(cancels=cancellation).first()
    return payment


def tally(payments: QuerySet[Payment]) -> Tally:
    sums = payments.values_list("from_pocket", "from_member", "to_pocket", "to_member")
    return Tally.of(
        (Party(source, payer), Party(destination, payee), total)
        for source, payer, destination, payee, total in sums.annotate(Sum("amount"))
    )
