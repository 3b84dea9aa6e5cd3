"""How a reference chooses an action, where right code has leeway."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from rlgrade.exercise.chance import Dice

# Values that are this close, relative to 1 + the best, may be in either order in float32.
NEAR_TIE = 1e-4


def choose(rng: Any, *options: Sequence[float]) -> int:
    """An action, drawn by any of these lists of chances, or by any mixture of them.

    A learner takes it in its next step, unless the episode is over.
    """
    if isinstance(rng, Dice):
        return rng.choose(options)
    return unseen(rng, *options)


def unseen(rng: Any, *options: Sequence[float]) -> int:
    """As `choose`, for a draw that no step reveals."""
    if isinstance(rng, Dice):
        return Dice.choose(rng, options)
    totals = list(accumulate(options[0]))
    return bisect(totals, rng.random() * totals[-1])


def best_in(*rows: Sequence[float]) -> list[int]:
    """The actions that are best, or nearly so, in any of these rows of values."""
    found: list[int] = []
    for row in rows:
        best = max(row)
        least = best - NEAR_TIE * (1 + abs(best))
        found += [a for a, value in enumerate(row) if not value < least and a not in found]
    return found


def greedy_chances(best: int, n_actions: int, epsilon: float) -> list[float]:
    chances = [epsilon / n_actions] * n_actions
    chances[best] += 1 - epsilon
    return chances


def epsilon_greedy(rng: Any, epsilon: float, *rows: Sequence[float]) -> int:
    """An ε-greedy action by any of these rows of values, with any rule for ties."""
    return choose(rng, *(greedy_chances(a, len(rows[0]), epsilon) for a in best_in(*rows)))
