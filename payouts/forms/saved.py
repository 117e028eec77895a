from django import forms
from django.utils.translation import gettext_lazy as _

from payouts.models import PayoutPlan


class NameForm(forms.ModelForm[PayoutPlan]):
    """What a club calls a plan. The plan itself is in a `PlanForm` beside it."""

    class Meta:
        model = PayoutPlan
        fields = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.club.payout_plans.exclude(pk=self.instance.pk)
        if others.filter(name__iexact=name).exists():
            raise forms.ValidationError(_("The club already has a plan of that name."))
        return name
