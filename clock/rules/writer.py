"""A structure written out. The reader takes each of these forms back unchanged."""

from clock.rules.reader import likely_ante
from clock.rules.structure import Ante, Structure

# These are words of the format, which the reader knows, so they are not translated.
_ANTE_HEADINGS = {Ante.NONE: "Ante", Ante.EACH: "Ante each", Ante.BIG_BLIND: "BB ante"}


def as_text(structure: Structure) -> str:
    """A row a line, under a header only if the amounts alone would suggest the wrong ante."""
    if likely_ante(structure.rows) in (structure.ante, Ante.NONE):
        return f"{structure.text}\n"
    return f"Minutes,Small blind,Big blind,{_ANTE_HEADINGS[structure.ante]}\n{structure.text}\n"


def as_csv(structure: Structure) -> str:
    lines = [f"Level,Minutes,Small blind,Big blind,{_ANTE_HEADINGS[structure.ante]}"]
    for number, row in zip(structure.numbers, structure.rows, strict=True):
        amounts = ",," if row.is_break else f"{row.small_blind},{row.big_blind},{row.ante}"
        lines.append(f"{number or _break(waits=row.waits)},{row.minutes},{amounts}")
    return "\r\n".join([*lines, ""])


def as_notice(structure: Structure, title: str) -> str:
    """A plain table to paste in a chat."""
    table = [("Level", "Minutes", "Blinds", _ANTE_HEADINGS[structure.ante])]
    for number, row in zip(structure.numbers, structure.rows, strict=True):
        blinds = "-" if row.is_break else f"{row.small_blind:,}/{row.big_blind:,}"
        label = str(number or _break(waits=row.waits))
        table.append((label, str(row.minutes), blinds, f"{row.ante:,}" if row.ante else "-"))
    shown = 4 if any(row.ante for row in structure.rows) else 3
    widths = [max(map(len, column)) for column in zip(*table, strict=True)][:shown]
    lines = ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table)
    return "\n".join([title, *lines, ""])


def _break(*, waits: bool) -> str:
    return "Break (wait)" if waits else "Break"
