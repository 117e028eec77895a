from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.night.forms import DeskForm
from tournaments.night.rules.field import Seat


class SeatForm(DeskForm):
    seat = forms.RegexField(r"^\d{1,3}-\d{1,2}$", error_messages={"required": _("Choose a seat.")})
    locked = forms.BooleanField(
        label=_("Lock this seat, as for a host or a dealer"), required=False
    )

    def clean_seat(self) -> Seat:
        return Seat(*map(int, self.cleaned_data["seat"].split("-")))


class DrawForm(forms.Form):
    again = forms.BooleanField(required=False)


class TableForm(forms.Form):
    table = forms.IntegerField()
