"""The right side of an account, as the grader has it: the model and the model solution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis
from rlgrade.diagnosis.solution import ModelSolution
from rlgrade_core.account.bugs import Account, Bug, Source
from rlgrade_core.account.comparison import Prediction
from rlgrade_core.cases.case import Case

# The work of a run, in lines of student code: to start one, and for each call to a part.
_PER_RUN, _PER_PART = 100, 2


class LiveModels:
    """The grader's `Models`: it changes the model or the model solution, and runs the result."""

    def __init__(self, hypotheses: Hypotheses, solution: ModelSolution | None = None) -> None:
        self.hypotheses, self._solution = hypotheses, solution
        self.n_styles = len(hypotheses.styles)
        self.says: Mapping[str, str] = hypotheses.says
        self.ignoring: Mapping[str, str] = hypotheses.ignoring

    @cached_property
    def _mistakes(self) -> list[list[Bug]]:
        """For each style, its mistakes as bugs. Their keys keep them in the catalogue's order."""
        found: list[list[Bug]] = [[] for _ in range(self.n_styles)]
        for rank, (_, style, (way,)) in enumerate(self.hypotheses.singles):
            found[style].append(Bug(Source.MISTAKE, rank, way.id, way, way.is_rare))
        return found

    def mistakes(self, account: Account) -> Iterable[Bug]:
        every, made = self._mistakes[account.style], account.of(Source.MISTAKE)
        if account.of(Source.SOLUTION_EDIT) or not all(bug.detail.may_combine for bug in made):
            return []
        if not made:
            return every
        ids = account.ids
        return [bug for bug in every if bug.detail.may_combine and bug.id not in ids]

    def solution_edits(self, account: Account) -> Iterable[Bug]:
        # One is the limit: two edits of the solution can imitate too many unrelated bugs.
        is_changed = account.style or account.of(Source.MISTAKE, Source.SOLUTION_EDIT)
        return self._solution.edits if self._solution and not is_changed else []

    def hypothesis(self, account: Account) -> Hypothesis:
        """The hypothesis that has the account's style and catalogued mistakes."""
        ways = tuple(bug.detail for bug in account.of(Source.MISTAKE))
        return Hypothesis(self.hypotheses, account.style, ways)

    def predict(self, style: int, changes: tuple[Bug, ...], case: Case) -> Prediction:
        if self._solution and changes[0].source is Source.SOLUTION_EDIT:
            return self._solution.predict(changes[0], case)
        run = self.hypotheses.run(self.hypothesis(Account(style, changes)), case)
        return Prediction(run.expected, _PER_RUN + _PER_PART * run.calls)
