from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Member
from clubs.rules import regions


class ClubForm(forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=regions.time_zones)
    currency_code = forms.ChoiceField(label=_("Currency"), choices=regions.currencies)
    locale = forms.ChoiceField(label=_("Write amounts as in"), choices=regions.locales)

    class Meta:
        model = Club
        fields = ["name", "time_zone", "currency_code", "locale"]
        widgets = {"name": forms.TextInput({"placeholder": _("Elm Street Poker Club")})}


class ClubSettingsForm(ClubForm):
    class Meta(ClubForm.Meta):
        fields = [*ClubForm.Meta.fields, "public_names", "next_hand_notice", "house_rules"]
        help_texts = {"house_rules": _("Read out with the announcement before the first hand.")}


class MemberForm(forms.ModelForm[Member]):
    class Meta:
        model = Member
        fields = ["name", "role"]
        help_texts = {"role": _("Organizers run nights. Admins also close books and set roles.")}

    def __init__(self, *args: Any, editor: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not editor.is_admin or self.instance.user_id is None:
            del self.fields["role"]
