"""Reading a structure from its text form."""

from clock.rules import structure
from clock.rules.structure import MOST_ROWS, Row
from clubs.rules.numbers import parse_chips
from clubs.rules.refusal import Refusal
from clubs.rules.wording import gettext as _


def read_rows(text: str, *, most: int = MOST_ROWS) -> tuple[Row, ...]:
    """The rows of a typed structure, or a refusal that names the line and the cause."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                rows.append(_row(line))
        except Refusal as refusal:
            where = {"line": number, "cause": refusal.message}
            raise Refusal(_("Line %(line)d: %(cause)s") % where) from refusal
    structure.check(tuple(rows), most)
    return tuple(rows)


def _row(line: str) -> Row:
    match [cell.strip().lower() for cell in line.split(",")]:
        case [minutes, "break", *flags]:
            return structure.rest(parse_chips(minutes), waits="wait" in flags)
        case cells if len(cells) in (3, 4):
            return structure.level(*map(parse_chips, cells))
    raise Refusal(_("Write minutes, small blind, big blind and ante, like 15,25,50,0."))
