"""Running a student's function through the three rounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from rlgrade.exercise.base import Assessed, ExerciseResult, Sitting
from rlgrade.exercise.costs import Costs
from rlgrade.exercise.replay import CannotReplay
from rlgrade.exercise.sections import Section
from rlgrade.exercise.suite import Suite
from rlgrade.faults import SetupError
from rlgrade.rounds.attempt import Attempt, attempt
from rlgrade.rounds.entries import assessed
from rlgrade.rounds.follow_through import stand_in_for
from rlgrade.rounds.record import Rounds
from rlgrade_core.cases.case import Case
from rlgrade_core.running.readings import Merit, merit_of, try_readings
from rlgrade_core.running.runner import Helper

if TYPE_CHECKING:
    from rlgrade.diagnosis.adviser import LiveAdviser
    from rlgrade.rounds.settling import Settler


class FunctionResult(ExerciseResult):
    """How one submission does at one function. `adviser` is called only if a case fails."""

    def __init__(self, suite: Suite, adviser: Callable[[Sequence[Section]], LiveAdviser]) -> None:
        self._suite, self._make_adviser = suite, adviser
        self._rounds = Rounds(suite)

    def run_public(self, sitting: Sitting) -> None:
        self._sitting, rounds = sitting, self._rounds
        rounds.may_show_hidden = sitting.may_show_hidden

        def merit(tried: Attempt) -> Merit:
            return merit_of(tried.passed, tried.seen, is_loaded=not tried.fault)

        def run() -> Attempt:
            return self._attempt(self._suite.public_cases, "public")

        rounds.public = try_readings(sitting.runner, self._suite.name, run, merit)
        if rounds.public.fault:
            rounds.feedback = rounds.public.fault.text
        elif rounds.public.failures:
            self._settler.explain_public_cases()

    def run_twins(self) -> None:
        rounds = self._rounds
        if not rounds.public.fault:
            rounds.twins = self._later_attempt(self._suite.twins, "twins")
            if rounds.public.failures:
                self._settler.settle_visible_credit()

    def run_hidden(self) -> None:
        rounds = self._rounds
        if not rounds.public.fault:
            cases = list(chain(*self._suite.hidden))
            try:
                rounds.hidden = self._later_attempt(cases, "hidden")
            except CannotReplay as error:
                group = next(each.group for each in cases if each.inputs is error.inputs)
                raise SetupError(f'{self._suite.name}, in the group "{group}": {error}') from None
            if rounds.has_failed:
                self._settler.settle_credit()

    def refuse(self, reason: str) -> None:
        self._rounds.feedback = reason

    def assessed(self) -> Assessed:
        return assessed(self._rounds)

    def replay(self, points: float, costs: Costs, every_case: bool) -> Iterator[str]:
        from rlgrade.rounds.replay import replayed

        loss = self._settler.staffs_credit().text(self._suite.name, points, costs)
        return replayed(self._rounds, self._make_adviser(self._sitting.sections), loss, every_case)

    @cached_property
    def _settler(self) -> Settler:
        from rlgrade.rounds.settling import Settler

        return Settler(self._rounds, self._make_adviser(self._sitting.sections), self._sitting)

    def _later_attempt(self, cases: Sequence[Case], purpose: str) -> Attempt:
        """An attempt at unseen cases, or the fault of the public round in its place."""
        if self._rounds.is_worth_running:
            return self._attempt(cases, purpose)
        # It is loaded all the same, so that its edits can be tried.
        self._attempt([], purpose)
        fatal = next(each for each in self._rounds.public.seen if each.was_fatal)
        return Attempt(cases, [fatal] * len(cases), was_run=False)

    def _attempt(self, cases: Sequence[Case], purpose: str) -> Attempt:
        name, sitting, helpers = self._suite.name, self._sitting, {}
        for earlier in sitting.prerequisites[name]:
            result = sitting.results[earlier]
            if isinstance(result, FunctionResult) and (helper := result._stand_in()):
                helpers[earlier] = helper
        seed = self._suite.rng(f"{purpose} draws").getrandbits(48)
        return attempt(sitting.runner, name, cases, seed, helpers)

    def _stand_in(self) -> Helper | None:
        """A right version of this function for those that call it, if it is wrong.

        A function that does nothing gets none, since that would be doing the student's work.
        """
        rounds = self._rounds
        first = rounds.public if rounds.public.cases else rounds.hidden
        if not rounds.has_failed or not first.shows_work:
            return None
        may_call_own = not any(each.was_fatal for each in rounds.attempts)
        if self._suite.recipe.has_adapter:
            solution = self._make_adviser(self._sitting.sections).solution
            return Helper(
                [], [], may_call_own, partial(solution.answer, self._suite.rng("stand-in"))
            )
        return stand_in_for(self._suite.recipe.reference, first.cases, may_call_own)
