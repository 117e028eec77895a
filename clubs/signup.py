"""Our part of allauth's sign-up form. allauth loads it early, so it imports little."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clubs.models import NAME_LENGTH, User


class SignupForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "name", "autofocus": True}),
    )
    field_order = ["name"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save()
