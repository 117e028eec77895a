from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Member
from clubs.storage import Record
from payouts.rules.cashbook import Party, Pocket

POCKETS = [(pocket.value, pocket.value) for pocket in Pocket]
PERSONAL = [Pocket.PLAYER.value, Pocket.HOLDER.value]


class Page(models.Model):
    """One night's page of a club's cash book."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Page {self.pk}"


class Means(models.TextChoices):
    CASH = "cash", _("Cash")
    TRANSFER = "transfer", _("Transfer")
    NETTED = "netted", _("Netted")
    WRITTEN_OFF = "written_off", _("Written off")


class Purpose(models.TextChoices):
    PAYMENT = "payment", _("Payment")
    PAYOUT = "payout", _("Payout")
    REFUND = "refund", _("Refund")


class Payment(Record):
    """A line of the cash book. A wrong one is cancelled by its mirror image."""

    club = models.ForeignKey(Club, models.RESTRICT, related_name="payments")
    page = models.ForeignKey(Page, models.RESTRICT, related_name="payments", null=True)
    purpose = models.CharField(max_length=12, choices=Purpose)
    means = models.CharField(max_length=12, choices=Means)
    amount = models.PositiveBigIntegerField()
    from_pocket = models.CharField(max_length=8, choices=POCKETS)
    from_member = models.ForeignKey(Member, models.RESTRICT, related_name="+", null=True)
    to_pocket = models.CharField(max_length=8, choices=POCKETS)
    to_member = models.ForeignKey(Member, models.RESTRICT, related_name="+", null=True)
    note = models.CharField(max_length=200, blank=True)
    cancels = models.OneToOneField("self", models.RESTRICT, related_name="cancelled_by", null=True)
    key = models.CharField(max_length=64, db_index=True, help_text="Shared by one form's payments.")
    at = models.DateTimeField()
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+", null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="payment_is_of_something"),
            models.CheckConstraint(
                condition=Q(from_pocket__in=PERSONAL) ^ Q(from_member=None),
                name="payment_names_its_payer",
            ),
            models.CheckConstraint(
                condition=Q(to_pocket__in=PERSONAL) ^ Q(to_member=None),
                name="payment_names_its_payee",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} {self.pk}"

    @property
    def source(self) -> Party:
        return Party(Pocket(self.from_pocket), self.from_member_id)

    @property
    def destination(self) -> Party:
        return Party(Pocket(self.to_pocket), self.to_member_id)


class Count(Record):
    """What someone found in the box, beside what it should have held just then."""

    page = models.ForeignKey(Page, models.RESTRICT, related_name="counts")
    counted = models.PositiveBigIntegerField()
    expected = models.BigIntegerField()
    at = models.DateTimeField()
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+", null=True)

    def __str__(self) -> str:
        return f"Count {self.pk}"

    @property
    def difference(self) -> int:
        return self.counted - self.expected
