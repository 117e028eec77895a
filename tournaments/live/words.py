"""The phrases that a screen puts together by itself, since it must go on when it is offline."""

from django.utils.translation import gettext as _


def words() -> dict[str, str]:
    return {
        "level": _("Level {level}"),
        "break": _("Break"),
        "paused": _("Paused"),
        "waiting": _("The break is over"),
        "ended": _("No more levels"),
        "ante": _("ante {chips}"),
        "ante_each": _("Each player antes {chips}"),
        "ante_big_blind": _("Big blind ante {chips}"),
        "ante_none": _("Ante {chips}"),
        "later_each": _("Each player antes from level {level}"),
        "later_big_blind": _("Big blind ante from level {level}"),
        "later_none": _("Antes from level {level}"),
        "no_antes": _("No antes"),
        "colour_up": _("Colour up the {chips}"),
        "chips_of": _("{value}s"),
        "entries_one": _("{n} entry"),
        "entries": _("{n} entries"),
        "minutes": _("{m} min"),
        "hours": _("{h} h"),
        "hours_minutes": _("{h} h {m} min"),
        "now": _("Now"),
        "days": _("{n} days"),
        "in": _("in {wait}"),
        "just_now": _("just now"),
        "spoken_level": _("Level {level}. The blinds are {small_blind} and {big_blind}."),
        "spoken_ante": _("The ante is {ante}."),
        "spoken_break": _("A break of {minutes} minutes."),
        "spoken_minute": _("One minute left."),
        "spoken_on": _("The blinds will be spoken."),
    }
