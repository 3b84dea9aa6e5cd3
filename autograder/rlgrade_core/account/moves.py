"""The moves of the search for an account. Each adds one bug, or two that show only together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from rlgrade_core.account.bugs import Account, Bug, Source
from rlgrade_core.account.code import Examples, Inspector
from rlgrade_core.account.comparison import MOST_LINES, Comparison
from rlgrade_core.account.distortions import distortions_like
from rlgrade_core.account.evidence import Evidence
from rlgrade_core.cases.case import Case
from rlgrade_core.line_budget import OutOfLines
from rlgrade_core.values.base import flatten
from rlgrade_core.values.outputs import Answer

# So many edits go to the worker at once.
_BATCH = 32
# Besides the probe, a name is tried on so many of the cases that an account does not fit.
_UNFIT_CASES = 3


class Moves:
    """The accounts that are one move from a given one. Moves end once the work reaches `until`."""

    def __init__(
        self,
        evidence: Evidence,
        comparison: Comparison,
        examples: Examples | None,
        inspector: Inspector | None,
        until: int,
    ) -> None:
        self._evidence, self._comparison = evidence, comparison
        self._examples, self._inspector = examples, inspector
        self._models, self.until = comparison.models, until
        self._probes: dict[Account, tuple[Case, bool]] = {}
        # No change of right code can account for zeros, an argument or a crash on every case.
        own = ((case, comparison.own(case)) for case in evidence.cases)
        self._shows_work = any(case.has_telling_answer(seen, case.amounts) for case, seen in own)
        self._edits: dict[tuple[Bug, ...], list[Bug]] = {}

    @property
    def is_spent(self) -> bool:
        return self._comparison.work > self.until

    def probe(self, account: Account) -> Case:
        """The smallest input found that the account does not fit."""
        return self.shrunk(account)[0]

    def shrunk(self, account: Account) -> tuple[Case, bool]:
        """The probe, and whether every shorter run of its episodes was seen to fit."""
        key = account if account.bugs else Account()  # without bugs, all styles are alike
        if key not in self._probes:
            self._probes[key] = self._shrink(account, self._evidence.first_unfit(account))
        return self._probes[key]

    def _shrink(self, account: Account, start: Case) -> tuple[Case, bool]:
        comparison, edits = self._comparison, account.own_edits

        def exception_on(case: Case) -> str | None:
            return comparison.observed([edits], case, 1)[0].exception

        def fails(case: Case) -> bool | None:
            if self.is_spent or comparison.has_lost_worker:
                return None
            # An exception must stay in the example, since it may be named.
            return comparison.fits(account, case) is False and raised in (None, exception_on(case))

        if not self._examples or start.repeats > 1:
            return start, False
        raised = exception_on(start)
        if raised == OutOfLines.__name__:
            return start, False
        return self._examples.shrink(start, fails)

    def start_from_example(self, account: Account) -> None:
        """Settle the first probe. If the example of the account's mistakes fails, it is that."""
        case = self._examples and self._examples.smallest_for(account)
        if case and self._comparison.is_wrong(case):
            self._probes.setdefault(Account(), (case, False))
        self.probe(Account())

    def is_promising(self, account: Account, parent: Account) -> bool:
        """Whether a move has explained a case, or at least got past an exception."""
        comparison, probe = self._comparison, self.probe(parent)
        if comparison.explains(account, probe):
            return True
        if account.own_edits != parent.own_edits:
            before, after = comparison.screen([parent, account], probe)
            return bool(before.fault and after.answers)
        if account.of(Source.SOLUTION_EDIT) != parent.of(Source.SOLUTION_EDIT):
            return False
        unfit = self._evidence.unfit(parent, most=_UNFIT_CASES)
        return any(comparison.explains(account, case) for case in unfit)

    def name(self, account: Account) -> Iterator[Account]:
        """The account with each further catalogued mistake or distortion."""
        if account.bugs and not (self._shows_work or account.own_edits):
            return
        for bug in self._names(account):
            # Every single name is tried, whatever the work.
            if account.bugs and self.is_spent:
                return
            yield account.plus(bug)

    def _names(self, account: Account) -> Iterator[Bug]:
        yield from self._models.mistakes(account)
        case = self._evidence.first_unfit(account)
        seen = self._comparison.yours(account, case) if case.repeats == 1 else None
        if self._examples and seen and (account.bugs or account.style == 0):
            for each in distortions_like(case, seen, self._comparison.predicted(account, case)):
                if each.id not in account.ids:
                    yield Bug(Source.DISTORTION, each.key, each.id, each)

    def two_names(self, account: Account) -> Iterator[Account]:
        """The pairs of mistakes that both show on the probe, and together fit it."""
        if not self._shows_work:
            return
        probe, mistakes = self.probe(account), self._models.mistakes
        before = self._comparison.predicted(account, probe)
        after = ((b, self._comparison.predicted(account.plus(b), probe)) for b in mistakes(account))
        showing = [bug for bug, each in after if probe.is_failed_by(each, before)]
        partners = {bug: set(mistakes(account.plus(bug))) for bug in showing}
        for first, second in combinations(showing, 2):
            if self.is_spent:
                return
            pair = account.plus(first, second)
            if second in partners[first] and self._comparison.fits(pair, probe) is not False:
                yield pair

    def solution_edit(self, account: Account) -> Iterator[Account]:
        """The account with each edit of the model solution that makes it fit its probe."""
        if not (self._shows_work or account.own_edits):
            return
        for bug in self._models.solution_edits(account):
            if self.is_spent:
                return
            if self._comparison.fits(edited := account.plus(bug), self.probe(account)):
                yield edited

    def own_edit(self, account: Account) -> Iterator[Account]:
        """The account with each further edit of the student's code that is promising."""
        for edited in self._screened(account, self.probe(account)):
            if self.is_promising(edited, account):
                yield edited

    def own_edit_and_name(self, account: Account) -> Iterator[Account]:
        """The account with each edit and mistake that give the same result on one case.

        They are matched by that result, which takes one run of each and not one of each pair. The
        case is not the probe, since too many bugs give its few round numbers.
        """
        comparison, case = self._comparison, self._evidence.first_unfit(account)
        if case.repeats > 1 or not case.amounts or not self._own_edits(account):
            return
        by_result: dict[str, list[Bug]] = {}
        for bug in self._models.mistakes(account):
            predicted = comparison.predicted(account.plus(bug), case)
            if predicted != comparison.predicted(account, case):
                results = {_digest(case, x) for each in predicted for x in each.outcomes}
                for result in results:
                    by_result.setdefault(result, []).append(bug)
        for edited in self._screened(account, case):
            seen = comparison.yours(edited, case)
            if seen and seen.answers and seen != comparison.yours(account, case):
                yield from map(edited.plus, by_result.get(_digest(case, seen.answers[0][0]), ()))

    def _screened(self, account: Account, case: Case) -> Iterator[Account]:
        """The account with each further edit of the student's code, once it has run on a case."""
        edits = self._own_edits(account)
        for start in range(0, len(edits), _BATCH):
            if self.is_spent or self._comparison.has_lost_worker:
                return
            batch = [account.plus(bug) for bug in edits[start : start + _BATCH]]
            if case.repeats > 1:
                batch = self._worth_repeating(account, batch, case)
            self._comparison.screen(batch, case)
            yield from (each for each in batch if not self.is_spent)

    def _worth_repeating(self, account: Account, batch: list[Account], case: Case) -> list[Account]:
        """The edits that spoil no case of one call, and that change what a few calls give."""
        comparison = self._comparison
        quick = reversed(self._evidence.quick)
        if fitting := next((each for each in quick if comparison.fits(account, each)), None):
            comparison.screen(batch, fitting)
            batch = [each for each in batch if comparison.fits(each, fitting)]
        before, *after = comparison.screen([account, *batch], case)
        return [each for each, seen in zip(batch, after) if seen.answers != before.answers]

    def _own_edits(self, account: Account) -> Sequence[Bug]:
        """The further edits of the lines that run on a case which the account does not fit."""
        made = account.own_edits
        if not self._inspector or self.is_spent:
            return []
        if made not in self._edits:
            call, keys = self._evidence.first_unfit(account).call, [bug.key for bug in made]
            call = call._replace(
                repeats=min(call.repeats, _BATCH), edits=keys, most_lines=MOST_LINES
            )
            sites = self._inspector.list_edits(call).sites
            bugs = (Bug(Source.OWN_EDIT, site.edit, detail=site) for site in sites)
            self._edits[made] = [bug for bug in bugs if bug not in made]
        return self._edits[made]


def _digest(case: Case, answer: Answer) -> str:
    """A short text that is the same for answers whose amounts are nearly the same."""
    numbers = (x or 0.0 for k in case.amounts for x in flatten(answer[k]))
    return f"{sum(x * math.sqrt(i) for i, x in enumerate(numbers, 2)):.4g}"
