"""Trying what the public cases showed on cases that the student has never seen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from rlgrade.rounds.attempt import Attempt
from rlgrade_core.account.bugs import LIMIT, Account, Finding, Source
from rlgrade_core.account.comparison import Comparison, Models
from rlgrade_core.cases.case import Calls, Case

# An edit is run on every case, so only so many accounts are tried.
_MOST_TRIED = 3


class Confirmer:
    """Tries accounts on the cases of some attempts. The function must be loaded for `calls`."""

    def __init__(self, attempts: Sequence[Attempt], models: Models, calls: Calls) -> None:
        self._passed = {c: ok for each in attempts for c, ok in zip(each.cases, each.passed)}
        self._cheapest_first = sorted(self._passed, key=_cost)
        # The comparison runs the other cases itself, by a count of lines, if they are asked about.
        seen = (pair for each in attempts for pair in each.made_trials)
        self._comparison = Comparison(seen, models, calls, is_bounded=False)
        self.fits = self._comparison.fits

    def is_right(self, account: Account, case: Case) -> bool:
        """Whether the account leaves nothing on this case to explain."""
        if self._passed.get(case) and not account.of(Source.OWN_EDIT):
            return True
        if case.is_large and LIMIT in account.bugs:
            return True
        fits = self.fits(account, case)
        return bool(account.bugs) if fits is None else fits

    def holds(self, account: Account) -> bool:
        """Whether the account leaves nothing on any case to explain."""
        return all(self.is_right(account, case) for case in self._cheapest_first)

    def confirmed(self, finding: Finding) -> Finding | None:
        """The finding, less the accounts that do not hold. None if none does.

        What is left only on large cases is one more bug, `LIMIT`.
        """
        if not finding.is_whole:
            return None
        tried = finding.accounts[:_MOST_TRIED]
        repairs = filter(self.holds, finding.repairs[:_MOST_TRIED])
        if held := next(filter(self.holds, tried), None):
            alike = [held] if held.of(Source.OWN_EDIT) else filter(self.holds, finding.accounts)
            # A repair can change the score only in place of several names.
            kept = list(islice(repairs, 1)) if len(held.bugs) > 1 else []
            return finding._replace(accounts=list(alike), repairs=kept)
        # Rounding can part a model from the code on some seeds, which must not move the score.
        if kept := list(islice(repairs, 1)):
            return finding._replace(repairs=kept)
        limited = [each.plus(LIMIT) for each in tried if LIMIT not in each.bugs]
        held = next(filter(self.holds, limited), None)
        return finding._replace(accounts=[held], repairs=[]) if held else None

    def tells_apart(self, account: Account, cases: Sequence[Case]) -> bool:
        """Whether it is right on two of them that have different results, as no constant is."""
        right = (case for case in cases if self._comparison.tells(account, case, case.amounts))
        return len({repr(case.expected[0].outcomes) for case in right}) > 1

    def shows_attempt(self, account: Account, cases: Sequence[Case]) -> bool:
        """Whether the function, but for these bugs, is right on them by more than luck.

        One telling number, or one whole distribution, is enough. Of results that are only a few
        actions, it takes most cases.
        """
        small, tells = [case for case in cases if not case.is_large], self._comparison.tells
        for case in small:
            if case.amounts and tells(account, case, case.amounts):
                return True
            if not case.amounts and case.expected[0].is_counted and tells(account, case):
                return True
        chosen = (tells(account, case, _chosen(case)) for case in small if _chosen(case))
        return 2 * sum(chosen) > len(small)


def _chosen(case: Case) -> list[int]:
    """The positions of the outputs that are choices, such as actions."""
    others = (k for k in range(len(case.outputs)) if k not in case.amounts)
    return [k for k in others if not case.outputs[k].type.is_context]


def _cost(case: Case) -> tuple[bool, int]:
    return case.is_large, case.repeats
