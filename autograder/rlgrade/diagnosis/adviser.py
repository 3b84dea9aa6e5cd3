"""The grader's adviser: it runs the models, and makes examples as they are needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from rlgrade.diagnosis.examples import (
    contrasts_of,
    divergence_of,
    example_of,
    smallest,
    smallest_for,
)
from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis
from rlgrade.diagnosis.models import LiveModels
from rlgrade.diagnosis.solution import ModelSolution
from rlgrade.exercise.suite import Suite
from rlgrade_core.account.bugs import Account
from rlgrade_core.cases.case import Case
from rlgrade_core.feedback.clues import Contrast
from rlgrade_core.feedback.wording import Divergence, Example


class LiveAdviser(LiveModels):
    """One exercise's `Adviser`. It holds nothing of any submission, and so serves them all."""

    def __init__(
        self,
        suite: Suite,
        hypotheses: Hypotheses,
        solution: ModelSolution,
    ) -> None:
        super().__init__(hypotheses, solution)
        self._suite, self.solution = suite, solution
        self.timeout_hint, self.has_adapter = suite.recipe.timeout_hint, suite.recipe.has_adapter
        self._smallest_for: Callable[[Hypothesis], Case | None] = cache(
            lambda hypothesis: smallest_for(suite, hypothesis)
        )

    def shrink(self, case: Case, fails: Callable[[Case], bool | None]) -> tuple[Case, bool]:
        return smallest(self._suite, case, fails)

    def smallest_for(self, account: Account) -> Case | None:
        hypothesis = self.hypothesis(account)
        return self._smallest_for(hypothesis) if hypothesis.ways else None

    def further(self) -> Sequence[Case]:
        return self._suite.further_cases

    def contrasts(self, case: Case) -> list[Contrast]:
        return contrasts_of(self._suite, case)

    def worked(self, case: Case, shorter_runs_pass: bool) -> Example:
        return example_of(self.hypotheses, case, shorter_runs_pass)

    def divergence(self, account: Account, case: Case) -> Divergence:
        return divergence_of(self.hypothesis(account), case)
