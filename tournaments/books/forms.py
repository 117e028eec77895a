from django.utils.translation import gettext_lazy as _

from clubs.fields import MoneyField
from tournaments.night.forms import DeskForm


class CountForm(DeskForm):
    counted = MoneyField(label=_("In the box"))
