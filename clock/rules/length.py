"""When a game is about over."""

from fractions import Fraction

from clock.rules.structure import Structure

CLOSING_BIG_BLINDS = 20  # The last two players average ten big blinds each.


def closing_big_blind(chips_in_play: int) -> Fraction:
    return Fraction(chips_in_play, CLOSING_BIG_BLINDS)


def expected_last_row(structure: Structure, chips_in_play: int) -> int | None:
    """The first level to reach the closing big blind, as an index into the rows."""
    closing = closing_big_blind(chips_in_play)
    levels = ((index, row) for index, row in enumerate(structure.rows) if not row.is_break)
    return next((index for index, row in levels if row.big_blind >= closing), None)


def expected_minutes(structure: Structure, chips_in_play: int) -> int:
    """The rows through the expected last level, breaks included; all of them if it never comes."""
    last = expected_last_row(structure, chips_in_play)
    return structure.minutes if last is None else minutes_through(structure, last)


def minutes_through(structure: Structure, last_row: int) -> int:
    return sum(row.minutes for row in structure.rows[: last_row + 1])
