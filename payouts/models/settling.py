from django.db import models
from django.db.models import Q

from clubs.models import Club, Member
from payouts.models.cashbook import Payment
from payouts.rules.settling import Step


class Transfer(models.Model):
    """A step of the club's present plan for settling up. The record is its payment."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="transfers")
    host = models.ForeignKey(
        Member, models.CASCADE, related_name="+", help_text="Who pays and is paid for the club."
    )
    payer = models.ForeignKey(Member, models.CASCADE, related_name="+", null=True)
    payee = models.ForeignKey(Member, models.CASCADE, related_name="+", null=True)
    amount = models.PositiveBigIntegerField()
    payment = models.OneToOneField(Payment, models.RESTRICT, related_name="+", null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(amount__gt=0) & ~Q(payer=None, payee=None),
                name="transfer_settles_something",
            )
        ]

    def __str__(self) -> str:
        return f"Transfer {self.pk}"

    @property
    def step(self) -> Step:
        return Step(self.payer_id, self.payee_id, self.amount)
