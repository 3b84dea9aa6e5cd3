"""Dividing an exercise's points among its entries."""

import itertools
from collections.abc import Sequence

LECTURE_SHARE, SELF_CHECK_SHARE = 0.2, 0.1


def apportion(points: float, shares: Sequence[float]) -> list[float]:
    """In hundredths, or finer where an entry would be worth nothing. They add up to `points`."""
    for digits in itertools.count(2):
        worth = [round(points * share, digits) for share in shares[:-1]]
        worth.append(round(points - sum(worth), max(digits, 6)))
        if all(each > 0 or each == points * share == 0 for each, share in zip(worth, shares)):
            return worth
        if digits > 12:
            break
    return [points * share for share in shares]
