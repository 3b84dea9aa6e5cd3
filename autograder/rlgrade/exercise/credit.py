"""Credit: the share of its points that a wrong function keeps, by its account."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rlgrade.exercise.costs import Costs

# What a remainder leaves of the points, if the account is right on no hidden test and on all.
_WITH_REMAINDER = (0.3, 0.6)


@dataclass(frozen=True)
class Charge:
    """One bug, as it is charged."""

    # The id of its mistake, if it has one. Without an id, it costs as a slip or as an idea.
    id: str
    is_slip: bool
    # What the student is told. It continues a sentence that starts with "it".
    reason: str

    def percent(self, exercise: str, costs: Costs) -> float:
        if self.id:
            return costs.of(self.id, exercise)
        return costs.of_unnamed(self.is_slip)


@dataclass(frozen=True)
class Credit:
    """All that a wrong function's score depends on, besides the points and the costs."""

    # The accounts that fit the function equally well. The cheapest is charged.
    accounts: Sequence[Sequence[Charge]] = ((),)
    is_whole: bool = False
    # For an account with a remainder: the share of the hidden tests on which it is right.
    right: float = 0.0
    is_attempt: bool = False

    def share(self, exercise: str, costs: Costs) -> float:
        """The share of the exercise's points that is kept, from 0 to 1."""
        if not self.is_attempt:
            return 0.0
        return max(self._by_formula(exercise, costs), 1 - costs.most / 100)

    def _by_formula(self, exercise: str, costs: Costs) -> float:
        share = max(_kept_by(each, exercise, costs) for each in self.accounts)
        return share if self.is_whole else share * self._left_by_remainder

    @property
    def _left_by_remainder(self) -> float:
        least, most = _WITH_REMAINDER
        return least + (most - least) * self.right

    def text(self, exercise: str, points: float, costs: Costs) -> str:
        """What the student reads: the points that are kept, and a line for each loss."""
        share = self.share(exercise, costs)
        lines = [f"{exercise} keeps {share:.0%} of its points: {share * points:.4g} of {points:g}."]
        if not self.is_attempt:
            lines.append(
                "It is not right even on the smallest inputs, and no bug was found that explains "
                "its results."
            )
            return "\n".join(lines)
        charges = max(self.accounts, key=lambda each: _kept_by(each, exercise, costs))
        lines += [f"−{each.percent(exercise, costs):g}%: it {each.reason}" for each in charges]
        if not self.is_whole:
            is_right = "Apart from that, it is right" if charges else "It is right"
            lines.append(
                f"−{100 - 100 * self._left_by_remainder:.0f}%: no bug was found that explains "
                f"{'the rest' if charges else 'its results'}. {is_right} on {self.right:.0%} of "
                "the hidden tests."
            )
        if len(lines) > 2:
            lines.append("Each cost is taken from what the ones before it leave.")
        if share > self._by_formula(exercise, costs):
            lines.append(f"A real attempt loses at most {costs.most:g}%.")
        return "\n".join(lines)


def _kept_by(charges: Sequence[Charge], exercise: str, costs: Costs) -> float:
    return math.prod(1 - each.percent(exercise, costs) / 100 for each in charges)
