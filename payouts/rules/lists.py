"""Lists of figures as people type them: 50/30/20, `50%, 30%, 20%`, or 150,000 98,750."""

import re

from clubs.rules.numbers import LONGEST
from clubs.rules.refusal import Refusal
from clubs.rules.wording import gettext as _

# Commas and spaces also occur inside figures, so they divide only where nothing surer does.
_SURE = re.compile(r"\s*[/;\n]\s*|,\s+|(?<=%)\s*,|(?<=%)\s+(?![\s,/;])")
_SPACES = re.compile(r"\s+(?![\s%])")
_COMMAS = re.compile(",")


def split_list(text: str) -> list[str]:
    """The figures in a list that is expected to have several."""
    text = text.strip().rstrip("/;, ")
    if _SURE.search(text):
        return _whole(_SURE.split(text))
    figures = (_SPACES if _SPACES.search(text) else _COMMAS).split(text)
    if any(re.match(r"0[0-9]", figure) for figure in figures[1:]):
        raise unclear(text)
    return _whole(figures)


def unclear(text: str) -> Refusal:
    message = _("“%s” can be read in two ways. Put a slash between the figures, like 50/30/20.")
    return Refusal(message % text[:LONGEST])


def _whole(figures: list[str]) -> list[str]:
    if not all(figures):
        raise Refusal(_("A figure is missing. Type them like 50/30/20."))
    return figures
