"""Turning exact shares into amounts that can be paid and still add up."""

from collections.abc import Sequence
from fractions import Fraction


def round_shares(exact: Sequence[Fraction], step: int = 1) -> list[int]:
    """Round shares of a whole amount to multiples of `step`, keeping their sum.

    Each gets the whole steps in its share. The steps left go one each to the largest
    remainders, the earlier on a tie. What is less than a step goes to the first.
    """
    amounts = [share // step * step for share in exact]
    steps_left, odd = divmod(round(sum(exact)) - sum(amounts), step)
    by_remainder = sorted(range(len(exact)), key=lambda index: -(exact[index] % step))
    for index in by_remainder[:steps_left]:
        amounts[index] += step
    if odd:
        amounts[0] += odd
    return amounts


def rescale(amounts: Sequence[int], total: int) -> list[int]:
    """The same proportions of another total. Amounts that are all zero share it equally."""
    if not (was := sum(amounts)):
        return split(total, len(amounts))
    return round_shares([Fraction(amount * total, was) for amount in amounts])


def split(amount: int, ways: int) -> list[int]:
    """Equal parts, with the odd cents going to the first."""
    return round_shares([Fraction(amount, ways)] * ways)
