"""The inputs that every calculator here shares."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.fields import ChipsField

LARGEST_STACK = 1_000_000_000
MOST_PLAYERS = 10_000


def count_field(label: Any, least: int, most: int, **options: Any) -> ChipsField:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return ChipsField(label=label, least=least, most=most, widget=widget, **options)


def start_field() -> forms.TimeField:
    return forms.TimeField(
        label=_("First hand at"), required=False, widget=forms.TimeInput({"type": "time"})
    )


class GameForm(forms.Form):
    stack = ChipsField(label=_("Starting stack"), most=LARGEST_STACK)
    players = count_field(_("Players"), 2, MOST_PLAYERS)


class StartForm(forms.Form):
    start = start_field()
