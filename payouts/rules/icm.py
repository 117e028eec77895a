"""The Independent Chip Model (Malmuth-Harville): what each stack is worth in prizes."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction

MOST_PLAYERS = 12

# Worked to far more digits than are kept, so that values which are truly equal come out equal
# and a tie for a leftover cent goes by order, not by noise.
_WORKING = Context(prec=60)
_KEPT = Decimal("1e-30")


def equities(stacks: Sequence[int], prizes: Sequence[int]) -> list[Fraction]:
    """Each player's expected prize, if the next place goes by share of the chips not yet placed.

    That chance depends on who has been placed but not on their order, so this walks the 2^n
    sets of players and not the n! finishing orders.
    """
    with localcontext(_WORKING):
        worth = [Decimal(0)] * len(stacks)
        chances = {frozenset(range(len(stacks))): Decimal(1)}  # That just these are unplaced.
        for prize in prizes:
            following: dict[frozenset[int], Decimal] = defaultdict(Decimal)
            for unplaced, chance in chances.items():
                per_chip = chance / sum(stacks[player] for player in unplaced)
                for player in unplaced:
                    takes_place = per_chip * stacks[player]
                    worth[player] += takes_place * prize
                    following[unplaced - {player}] += takes_place
            chances = following
        return [Fraction(value.quantize(_KEPT)) for value in worth]
