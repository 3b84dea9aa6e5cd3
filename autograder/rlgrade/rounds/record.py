"""What is known of one student's function, as the rounds fill it in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rlgrade.exercise.credit import Credit
from rlgrade.exercise.groups import Convergence, Group
from rlgrade.exercise.suite import Suite
from rlgrade.rounds.attempt import Attempt, Failure
from rlgrade_core.cases.case import Case

if TYPE_CHECKING:
    from rlgrade_core.feedback.explain import Explanation


@dataclass
class Rounds:
    """A function's attempts at its public cases, their twins and its hidden cases."""

    suite: Suite
    public: Attempt = field(default_factory=Attempt)
    twins: Attempt = field(default_factory=Attempt)
    hidden: Attempt = field(default_factory=Attempt)
    # What the student reads at once, if the function fails a public case or cannot be run.
    feedback: str = ""
    # For each of the lectures' cases with a wrong answer, how that differs from the right one.
    wrong_lectures: dict[str, str] = field(default_factory=dict)
    # What the public cases showed, and what further cases showed of a bug that those missed.
    why: Explanation | None = None
    hidden_why: Explanation | None = None
    # The first follows from what the student sees at once, and the second from all three rounds.
    visible_credit: Credit = field(default_factory=Credit)
    credit: Credit = field(default_factory=Credit)
    # False if hidden results are shown at once, so that a hidden case must not be printed.
    may_show_hidden: bool = False

    @property
    def attempts(self) -> tuple[Attempt, Attempt, Attempt]:
        return self.public, self.twins, self.hidden

    @property
    def has_failed(self) -> bool:
        return any(each.failures for each in self.attempts)

    @property
    def is_worth_running(self) -> bool:
        """Whether it can be loaded, and would not only cost one timeout after another."""
        return not self.public.fault and (not self.public.was_fatal or any(self.public.passed))

    def cases_by_group(self) -> list[list[Case]]:
        """The cases that decide each hidden group.

        If no hidden case shows what the self-check does, each group has its public cases too.
        """
        if self.hidden.failures or not self.public.failures:
            return self.suite.hidden
        return [
            [*cases, *(case for case in self.public.cases if case.group == group.name)]
            for group, cases in zip(self.suite.recipe.groups, self.suite.hidden)
        ]

    def failures_by_group(self) -> list[tuple[Group | Convergence, list[Failure], int]]:
        """Each hidden group, with the cases of it that failed, and how many it has."""
        groups = self.suite.recipe.groups
        if not self.hidden.cases:
            return [(group, [], 0) for group in groups]
        failed = dict([*self.public.failures, *self.hidden.failures])
        return [
            (group, [(case, failed[case]) for case in cases if case in failed], len(cases))
            for group, cases in zip(groups, self.cases_by_group())
        ]
