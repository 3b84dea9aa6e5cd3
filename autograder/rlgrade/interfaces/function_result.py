"""Running a student's function through the three rounds, and settling its credit."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from rlgrade.diagnosis.examples import smallest_telling
from rlgrade.exercise.base import Sitting
from rlgrade.exercise.groups import Group
from rlgrade.faults import GraderFault
from rlgrade.interfaces.attempt import Attempt, attempt
from rlgrade.interfaces.confirming import Confirmer
from rlgrade.interfaces.credit import Credit
from rlgrade.interfaces.follow_through import stand_in_for
from rlgrade.interfaces.function_report import FunctionReport
from rlgrade_kit._runtime.checking.account import Account, Finding, Source
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.explain import Explainer, Explanation
from rlgrade_kit._runtime.checking.feedback import Example, mismatch
from rlgrade_kit._runtime.running.runner import Helper
from rlgrade_kit._runtime.running.search import Merit, merit_of, try_readings

T = TypeVar("T")


class FunctionResult(FunctionReport):
    """The rounds of one function."""

    def run_public(self, sitting: Sitting) -> None:
        name, cases = self._exercise.name, self._suite.public_cases

        def merit(tried: Attempt) -> Merit:
            return merit_of(tried.passed, tried.seen, is_loaded=not tried.fault)

        self.public = try_readings(
            sitting.runner, name, lambda: self._attempt(sitting, cases, "public"), merit
        )
        self._sitting = sitting
        if self.public.fault:
            self._feedback = self.public.fault.text
        elif failures := self.public.failures:
            self._why = self._explained(sitting, cases, self.public.seen)
            self._feedback = self._why.text
            for case, seen in (each for each in failures if each[0].lecture and not each[1].fault):
                word = partial(mismatch, Example(case), seen._replace(printed=""))
                self._wrong_lectures[case.lecture] = self._guarded(sitting, word, "")

    def _explained(
        self, sitting: Sitting, cases: Sequence[Case], seen: Sequence[Observation]
    ) -> Explanation:
        name, runner = self._exercise.name, sitting.runner
        adviser = self._make_adviser(sitting.sections)
        explainer = Explainer(name, cases, seen, adviser, runner.call, runner)
        finding = self._guarded(sitting, lambda: explainer.finding, Finding())
        unworded = Explanation(finding, f"{name} is not right yet.")
        return self._guarded(sitting, explainer.explanation, unworded)

    def _round(self, sitting: Sitting, cases: Sequence[Case], purpose: str) -> Attempt:
        """A function that is not worth running is only loaded, so that its edits can be tried."""
        if self._is_worth_running:
            return self._attempt(sitting, cases, purpose)
        self._attempt(sitting, [], purpose)
        fatal = next(each for each in self.public.seen if each.was_fatal)
        return Attempt(cases, [fatal] * len(cases), was_run=False)

    def run_twins(self, sitting: Sitting) -> None:
        if self.public.fault:
            return
        self.twins = self._round(sitting, self._suite.twins, "twins")
        if self.public.failures and (finding := self._why.finding).is_whole:
            confirmer = self._confirmer(sitting, self.twins)
            if (held := confirmer.confirmed(finding)) and self.twins.cases:
                is_attempt = confirmer.shows_attempt(held.accounts[0], self.twins.cases)
                self._visible_credit = Credit(held, is_attempt=is_attempt)

    def run_hidden(self, sitting: Sitting) -> None:
        if self.public.fault:
            return
        self.hidden = self._round(sitting, list(chain(*self._suite.hidden)), "hidden")
        if self._is_wrong:
            self._credit = self._settled(sitting)

    def _confirmer(self, sitting: Sitting, *attempts: Attempt) -> Confirmer:
        return Confirmer(attempts, self._make_adviser(sitting.sections), sitting.runner.call)

    def _settled(self, sitting: Sitting) -> Credit:
        """Credit by the public account if it holds on all cases, or else by a search of all."""
        confirmer = self._confirmer(sitting, self.public, self.twins, self.hidden)
        finding = self._why.finding
        held = confirmer.confirmed(finding) if finding.accounts[0].bugs else None
        if finding.is_whole and not held:
            exact = [c for group, cases in self._groups if isinstance(group, Group) for c in cases]
            seen = {c: x for a in (self.public, self.twins, self.hidden) for c, x in a.trials}
            cases = [*self.public.cases, *self.twins.cases, *exact]
            why = Explanation(finding)
            if not all(case.accepts(seen[case]) for case in cases):
                why = self._explained(sitting, cases, [seen[case] for case in cases])
            held = confirmer.confirmed(why.finding)
            if held or not finding.accounts[0].bugs:
                self._hidden_why, finding = why, why.finding
        finding = held or finding._replace(is_whole=False)
        account = finding.accounts[0]
        is_attempt = self._visible_credit.is_attempt or any(
            confirmer.shows_attempt(each, self.hidden.cases) for each in (account, Account())
        )
        if not is_attempt:
            smallest = list(smallest_telling(self._suite)) if self.hidden.cases[0].amounts else []
            leads = [each for each in finding.leads if not each.of(Source.DISTORTION)]
            is_attempt = any(
                confirmer.shows_attempt(each, cases)
                for cases in (smallest, self.hidden.cases)
                for each in (account, Account(), *leads)
            )
        right = 0.0
        for group, cases in self._groups if is_attempt and not held else ():
            right += group.weight * sum(confirmer.is_right(account, c) for c in cases) / len(cases)
        return Credit(finding, right / sum(g.weight for g in self._exercise.groups), is_attempt)

    def _attempt(self, sitting: Sitting, cases: Sequence[Case], purpose: str) -> Attempt:
        name = self._exercise.name
        earlier = {each: sitting.results[each] for each in sitting.prerequisites[name]}
        helpers = {
            each: helper
            for each, result in earlier.items()
            if isinstance(result, FunctionResult) and (helper := result._stand_in())
        }
        seed = self._suite.rng(f"{purpose} draws").getrandbits(48)
        return attempt(sitting.runner, name, cases, seed, helpers)

    def _stand_in(self) -> Helper | None:
        """A stand-in for a function that does nothing would be doing the student's work."""
        attempts = self.public, self.twins, self.hidden
        first = self.public if self.public.cases else self.hidden
        if not any(each.failures for each in attempts) or not first.shows_work:
            return None
        may_call_own = not any(each.was_fatal for each in attempts)
        return stand_in_for(self._exercise.reference, first.cases, may_call_own)

    def _guarded(self, sitting: Sitting, word: Callable[[], T], otherwise: T) -> T:
        """A failure in wording the feedback never stops the grading."""
        try:
            return word()
        except GraderFault:
            raise
        except Exception:
            name, cause = self._exercise.name, traceback.format_exc(limit=-1).strip()
            sitting.warnings.append(f"The feedback on {name} could not be worded:\n{cause}")
            return otherwise
