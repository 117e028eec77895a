from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.fields import MoneyField
from clubs.rules.refusal import Refusal
from payouts.models import Means

PAID_BY = [(Means.CASH, Means.CASH.label), (Means.TRANSFER, Means.TRANSFER.label)]


class AmountField(MoneyField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Amount"), **kwargs)

    def read(self, text: str) -> int:
        if not (amount := super().read(text)):
            raise Refusal(str(_("Type an amount above zero.")))
        return amount


def one_of(label: Any, choices: Any) -> forms.ChoiceField:
    """Radio buttons, with the first chosen."""
    return forms.ChoiceField(
        label=label, choices=choices, initial=choices[0][0], widget=forms.RadioSelect
    )
