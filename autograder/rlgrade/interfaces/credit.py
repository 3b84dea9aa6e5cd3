"""Credit: the share of its points that a wrong function keeps, by its account."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from rlgrade.exercise.costs import Costs
from rlgrade_core.account.bugs import LIMIT, Account, Bug, Finding, Source

# What a remainder leaves of the points, if the account is right on no hidden test and on all.
_WITH_REMAINDER = (0.3, 0.6)


class Credit(NamedTuple):
    """All that a wrong function's score depends on, besides the costs."""

    finding: Finding = Finding()
    # For an account with a remainder: the share of the hidden tests on which it is right.
    right: float = 0.0
    is_attempt: bool = False

    def share(self, exercise: str, costs: Costs) -> float:
        if not self.is_attempt:
            return 0.0
        return max(self._by_formula(exercise, costs), 1 - costs.most / 100)

    def _by_formula(self, exercise: str, costs: Costs) -> float:
        share = kept_by(self._charged(exercise, costs), exercise, costs)
        return share if self.finding.is_whole else share * self._left_by_remainder

    @property
    def _left_by_remainder(self) -> float:
        least, most = _WITH_REMAINDER
        return least + (most - least) * self.right

    def _charged(self, exercise: str, costs: Costs) -> Account:
        """The cheapest of those that fit alike. An edit may stand for two names, but not one."""
        accounts = list(self.finding.accounts)
        if self.finding.is_whole and len(accounts[0].bugs) > 1:
            accounts += self.finding.repairs
        return max(accounts, key=lambda each: kept_by(each, exercise, costs))

    def text(self, exercise: str, points: float, costs: Costs, shows_code: bool) -> str:
        """The account of the lost points. Code is not shown if it could carry a hidden case."""
        share = self.share(exercise, costs)
        lines = [f"{exercise} keeps {share:.0%} of its points: {share * points:.4g} of {points:g}."]
        if not self.is_attempt:
            lines.append(
                "It is not right even on the smallest inputs, and no bug was found that explains "
                "its results."
            )
            return "\n".join(lines)
        bugs = self._charged(exercise, costs).bugs
        for bug in bugs:
            reason = _reason(bug, self.finding.ids, costs, shows_code)
            lines.append(f"−{_cost(bug, exercise, costs):g}%: it {reason}")
        if not self.finding.is_whole:
            is_right = "Apart from that, it is right" if bugs else "It is right"
            lines.append(
                f"−{100 - 100 * self._left_by_remainder:.0f}%: no bug was found that explains "
                f"{'the rest' if bugs else 'its results'}. {is_right} on {self.right:.0%} of the "
                "hidden tests."
            )
        if len(lines) > 2:
            lines.append("Each cost is taken from what the ones before it leave.")
        if share > self._by_formula(exercise, costs):
            lines.append(f"A real attempt loses at most {costs.most:g}%.")
        return "\n".join(lines)


def kept_by(account: Account, exercise: str, costs: Costs) -> float:
    return math.prod(1 - _cost(bug, exercise, costs) / 100 for bug in account.bugs)


def _cost(bug: Bug, exercise: str, costs: Costs) -> float:
    return costs.of(bug.id, exercise) if bug.id else costs.of_unnamed(bug.is_slip)


def _reason(bug: Bug, named: Sequence[str], costs: Costs, shows_code: bool) -> str:
    """What continues a sentence that starts with "it"."""
    if bug.id in named:
        return f"{costs.mistakes[bug.id].says} [{bug.id}]"
    if bug == LIMIT:
        return (
            "has a bug that shows only in long runs or with extreme numbers, such as a cap, a "
            "floor, a decay or a rounding."
        )
    if bug.source is Source.OWN_EDIT and shows_code:
        if bug.detail.adds_statement:
            return f"lacks a statement, such as a return, after line {bug.detail.line}."
        return f"has a bug at line {bug.detail.line}: {bug.detail.text}"
    if bug.source is Source.SOLUTION_EDIT:
        return f"behaves as if it had {bug.detail.value}."
    return "has a bug that these tests cannot name for certain."
